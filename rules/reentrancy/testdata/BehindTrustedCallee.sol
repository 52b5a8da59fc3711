// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

contract Cashier {
    address private immutable office = msg.sender;

    function handOut(address to, uint256 amount) external {
        require(msg.sender == office);
        (bool ok, ) = to.call{value: amount}("");
        require(ok);
    }
}

contract Office {
    Cashier private immutable cashier = new Cashier();
    mapping(address => uint256) private wages;

    function accrue(address worker) external payable {
        wages[worker] += msg.value;
    }

    function collect() external {
        require(wages[msg.sender] > 0);
        cashier.handOut(msg.sender, wages[msg.sender]); // want reentrancy
        delete wages[msg.sender];
    }
}
