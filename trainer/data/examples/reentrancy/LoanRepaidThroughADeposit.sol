// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IBorrower {
    function execute() external payable;
}

abstract contract EtherPool {
    mapping(address => uint256) internal stake;
    uint256 internal fees;
    uint256 private depth = 1;

    modifier alone() {
        require(depth == 1);
        depth = 2;
        _;
        depth = 1;
    }

    function unstake() external alone {
        uint256 amount = stake[msg.sender];
        stake[msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }
}

contract OpenEtherPool is EtherPool {
    function addStake() external payable {
        stake[msg.sender] += msg.value;
    }

    function lend(uint256 amount, bytes calldata data) external alone {
        uint256 floor = address(this).balance + amount / 1000;
        (bool ok, ) = msg.sender.call{value: amount}(data); // want reentrancy
        require(ok);
        if (address(this).balance < floor) revert();
    }

    function lendTo(address borrower, uint256 amount) external {
        uint256 held = address(this).balance;
        (bool ok, ) = borrower.call{value: amount}(""); // want reentrancy
        require(ok);
        require(address(this).balance > held);
    }

    function lendAndCall(uint256 amount) external alone {
        uint256 held = address(this).balance;
        IBorrower(msg.sender).execute{value: amount}(); // want reentrancy
        require(address(this).balance == held + amount / 1000);
    }
}

contract ClosedEtherPool is EtherPool {
    function addStake() external payable alone {
        stake[msg.sender] += msg.value;
    }

    function lend(uint256 amount, bytes calldata data) external alone {
        uint256 floor = address(this).balance + amount / 1000;
        (bool ok, ) = msg.sender.call{value: amount}(data);
        require(ok);
        if (address(this).balance < floor) revert();
    }
}
