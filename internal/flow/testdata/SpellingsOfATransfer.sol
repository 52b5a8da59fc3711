pragma solidity ^0.8.24;

interface Token {
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Every function makes the same call: token.transferFrom(a, b, n).
contract Spellings {
    bytes4 constant PULL = bytes4(keccak256(bytes("transferFrom(address,address,uint256)")));

    function plain(Token token, address a, address b, uint256 n) external {
        token.transferFrom(a, b, n);
    }

    function named(Token token, address a, address b, uint256 n) external {
        token.transferFrom({amount: n, to: b, from: a});
    }

    function byEncodeCall(Token token, address a, address b, uint256 n) external {
        forward(address(token), abi.encodeCall(token.transferFrom, (a, b, n)));
    }

    function byNumber(address token, address a, address b, uint256 n) external {
        token.call(abi.encodeWithSelector(0x23b872dd, a, b, n));
    }

    function bySignature(address token, address a, address b, uint256 n) external {
        token.call(abi.encodeWithSignature("transferFrom(address,address,uint256)", a, b, n));
    }

    function byConstant(address token, address a, address b, uint256 n) external {
        token.call(abi.encodeWithSelector(PULL, a, b, n));
    }

    function inFreeMemory(address token, address a, address b, uint256 n) external {
        assembly {
            let p := mload(0x40)
            mstore(p, shl(224, 0x23b872dd))
            mstore(add(p, 4), and(a, 0xffffffffffffffffffffffffffffffffffffffff))
            mstore(add(p, 36), b)
            mstore(add(p, 68), n)
            pop(call(gas(), token, 0, p, 100, 0, 32))
        }
    }

    function inScratchSpaceBackwards(address token, address a, address b, uint256 n) external {
        assembly {
            mstore(0x60, n)
            mstore(0x40, b)
            mstore(0x2c, shl(96, a))
            mstore(0x0c, shl(96, 0x23b872dd))
            let ok := call(gas(), token, 0, 0x1c, 0x64, 0, 0x20)
            if iszero(and(ok, eq(mload(0), 1))) { revert(0, 0) }
        }
    }

    function byMissingLibrary(IERC20 token, address a, address b, uint256 n) external {
        token.safeTransferFrom(a, b, n);
    }

    function forward(address target, bytes memory data) private {
        assembly { pop(call(gas(), target, 0, add(data, 0x20), mload(data), 0, 0)) }
    }
}
