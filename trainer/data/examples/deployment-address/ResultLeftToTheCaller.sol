pragma solidity ^0.8.20;

// Whether the result is tested is up to the heirs, which are judged with these functions.
contract Cloner {
    function _clone(address model) internal returns (address made) {
        assembly {
            mstore(0, or(shr(232, shl(96, model)), 0x3d602d80600a3d3981f3363d3d373d3d3d363d73000000))
            mstore(32, or(shl(120, model), 0x5af43d82803e903d91602b57fd5bf3))
            made := create(0, 9, 55) // want deployment-address note
        }
    }
}

abstract contract Runner {
    function _create(bytes memory code, uint256 value) internal returns (address made) {
        assembly { made := create(value, add(code, 32), mload(code)) } // want deployment-address note
    }

    function _createAt(bytes memory code, bytes32 salt) internal returns (address made) {
        assembly { made := create2(0, add(code, 32), mload(code), salt) } // want deployment-address note
    }
}

// Nothing is done with the address.
contract Publisher {
    function publish(bytes memory code) external {
        assembly { pop(create(0, add(code, 32), mload(code))) }
    }

    function publishAt(bytes memory code, bytes32 salt) external {
        assembly { pop(create2(0, add(code, 32), mload(code), salt)) }
    }
}

// The deployer checks their own arguments.
contract SignedSale {
    address public signer;
    bool ready;

    function setUp(address first) external {
        require(!ready);
        ready = true;
        require(first.code.length == 0);
        signer = first;
    }
}
