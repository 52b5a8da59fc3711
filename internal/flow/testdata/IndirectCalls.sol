pragma solidity ^0.8.24;

type Points is uint256;
using {combine as +} for Points global;

function combine(Points a, Points b) pure returns (Points) {
    return Points.wrap(Points.unwrap(a) * Points.unwrap(b));
}

contract IndirectCalls {
    Points score;
    function(uint256) external listener;

    function ownFunction(uint256 n) external {
        this.pay(msg.sender, n);
    }

    function pay(address to, uint256 n) external {
        require(msg.sender == address(this));
        payable(to).transfer(n);
    }

    function functionValues(function() external view returns (uint256) ask) external {
        listener(ask());
    }

    function userOperator(Points more) external {
        score = score + more;
    }

    function precompile(bytes32 digest) external view returns (address signer) {
        assembly {
            mstore(0, digest)
            signer := mload(staticcall(gas(), 1, 0, 0x80, 1, 0x20))
        }
    }

    function missingStruct(Router router, uint256 n) external {
        router.swap(Router.Order({amountIn: n, leastOut: 0}));
    }
}
