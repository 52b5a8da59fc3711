// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

contract Stipends {
    struct Stipend {
        uint256 id;
        address holder;
        uint256 left;
    }

    mapping(uint256 => Stipend) private stipends;
    mapping(uint256 => Stipend) private archive;
    uint256 private lastId;

    function fund(address holder) external payable {
        uint256 id = ++lastId;
        stipends[id] = Stipend(id, holder, msg.value);
    }

    function draw(uint256 id, uint256 amount) external {
        Stipend memory stipend = stipends[id];
        require(stipend.holder == msg.sender && stipend.left >= amount);
        (bool ok, ) = msg.sender.call{value: amount}(""); // want reentrancy
        require(ok);
        stipend.left -= amount;
        save(stipend);
    }

    function drawInOrder(uint256 id, uint256 amount) external {
        Stipend memory stipend = stipends[id];
        require(stipend.holder == msg.sender && stipend.left >= amount);
        stipend.left -= amount;
        save(stipend);
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok);
    }

    function close(uint256 id) external {
        Stipend memory stipend = stipends[id];
        require(stipend.holder == msg.sender);
        delete stipends[id];
        (bool ok, ) = msg.sender.call{value: stipend.left}("");
        require(ok);
        archive[stipend.id] = stipend;
    }

    function save(Stipend memory stipend) private {
        stipends[stipend.id] = stipend;
    }
}
