// SPDX-License-Identifier: MIT
// Casts and shifts that unpack, mask or make addresses.
pragma solidity ^0.8.24;

contract PackedIds {
    mapping(address => uint256) public family;
    mapping(uint256 => address) public keeper;
    mapping(address => uint256) public owed;

    function adopt(uint256 id) external {
        family[msg.sender] = id ^ uint64(id);
    }

    function register(uint256 id) external {
        uint256 group = id & ~uint256(0) ^ uint16(id);
        require(keeper[group] == address(0));
        keeper[group] = msg.sender;
    }

    function tag(uint256 id, uint256 kind) external {
        family[msg.sender] = (id << 8) | uint8(kind);
    }

    function pay(bytes32 recipient) external {
        uint256 amount = owed[msg.sender];
        owed[msg.sender] = 0;
        payable(address(uint160(uint256(recipient)))).transfer(amount);
    }

    function assign(uint256 id) external {
        keeper[id] = address(uint160(id));
    }

    function unpack(uint256 word) external {
        family[msg.sender] = uint32(word >> 160);
    }
}
