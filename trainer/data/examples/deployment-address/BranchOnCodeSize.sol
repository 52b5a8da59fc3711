// SPDX-License-Identifier: MIT
// Branches on whether an address has code.
pragma solidity ^0.8.24;

contract Box {
    address public owner;

    constructor(address o) {
        owner = o;
    }
}

contract Boxes {
    function ensure(address owner) external returns (address a) {
        a = address(
            uint160(uint256(keccak256(abi.encodePacked(hex"ff", address(this), bytes32(0), keccak256(abi.encodePacked(type(Box).creationCode, abi.encode(owner)))))))
        );
        if (a.code.length == 0) new Box{salt: 0}(owner);
    }
}
