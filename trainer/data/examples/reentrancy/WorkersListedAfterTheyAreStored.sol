// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IWorker {
    function liquidate(uint256 id) external;
}

contract ListedWorkers {
    address private immutable governor = msg.sender;
    mapping(address => bool) private approved;
    mapping(uint256 => address) private workerOf;
    mapping(address => uint256) private shares;
    uint256 private lastId;

    function approve(address worker) external {
        require(msg.sender == governor);
        approved[worker] = true;
    }

    function deposit() external payable {
        shares[msg.sender] += msg.value;
    }

    function withdraw(uint256 amount) external {
        shares[msg.sender] -= amount;
        payable(msg.sender).transfer(amount);
    }

    function open(address worker) external {
        workerOf[++lastId] = worker;
        require(approved[worker]);
    }

    function kill(uint256 id) external {
        uint256 held = address(this).balance;
        IWorker(workerOf[id]).liquidate(id); // want reentrancy note
        payable(msg.sender).transfer(address(this).balance - held);
    }
}

contract AnyWorkers {
    mapping(uint256 => address) private workerOf;
    mapping(address => uint256) private shares;
    uint256 private lastId;

    function deposit() external payable {
        shares[msg.sender] += msg.value;
    }

    function withdraw(uint256 amount) external {
        shares[msg.sender] -= amount;
        payable(msg.sender).transfer(amount);
    }

    function open(address worker) external {
        workerOf[++lastId] = worker;
    }

    function kill(uint256 id) external {
        uint256 held = address(this).balance;
        IWorker(workerOf[id]).liquidate(id); // want reentrancy
        payable(msg.sender).transfer(address(this).balance - held);
    }
}
