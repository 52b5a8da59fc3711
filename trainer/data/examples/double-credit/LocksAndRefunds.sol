// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

interface Collection { function ownerOf(uint256) external view returns (address); function balanceOf(address) external view returns (uint256); }

contract Locker {
    struct Lock { address owner; uint256 amount; uint256 until; bool withdrawn; }

    IERC20 token;
    Collection collection;
    Lock[] locks;
    mapping(address => Lock) stakes;
    mapping(address => Lock[]) orders;
    mapping(address => uint256) paidIn;
    mapping(uint256 => uint256) prizes;

    function lock(uint256 amount) external payable {
        token.transferFrom(msg.sender, address(this), amount);
        locks.push(Lock(msg.sender, amount, block.timestamp + 30 days, false));
        orders[msg.sender].push(Lock(msg.sender, amount, block.timestamp + 30 days, false));
        stakes[msg.sender].amount += amount;
        paidIn[msg.sender] += msg.value;
    }

    function unlockCopy(uint256 id) external {
        Lock memory held = locks[id];
        require(held.owner == msg.sender && !held.withdrawn);
        held.withdrawn = true;
        token.transfer(msg.sender, held.amount); // want double-credit
    }

    function unlockUntested(uint256 index) external {
        Lock storage held = orders[msg.sender][index];
        require(block.timestamp > held.until);
        held.withdrawn = true;
        token.transfer(msg.sender, held.amount); // want double-credit
    }

    function unlock(uint256 id) external {
        Lock storage held = locks[id];
        require(held.owner == msg.sender && !held.withdrawn);
        held.withdrawn = true;
        token.transfer(msg.sender, held.amount);
    }

    function refund() external {
        require(paidIn[msg.sender] > 0);
        payable(msg.sender).transfer(paidIn[msg.sender]); // want double-credit
    }

    function withdrawPart(uint256 amount) external {
        require(amount <= stakes[msg.sender].amount);
        token.transfer(msg.sender, amount); // want double-credit
    }

    function claimPrize(uint256 id) external {
        require(collection.ownerOf(id) == msg.sender);
        token.transfer(msg.sender, prizes[id]); // want double-credit
    }

    function claimPerItem() external {
        token.transfer(msg.sender, collection.balanceOf(msg.sender) * 1 ether); // want double-credit
    }
}

contract TaxedToken {
    mapping(address => uint256) balances;
    address treasury;

    function transfer(address to, uint256 amount) external {
        uint256 left = balances[msg.sender] - amount;
        uint256 raised = balances[to] + amount - amount / 100;
        balances[treasury] += amount / 100;
        balances[msg.sender] = left;
        balances[to] = raised; // want double-credit
    }

    function send(address to, uint256 amount) external {
        uint256 left = balances[msg.sender] - amount;
        balances[to] += amount;
        balances[msg.sender] = left;
    }

    function pass(address to, uint256 amount) external {
        (uint256 mine, uint256 theirs) = (balances[msg.sender], balances[to]);
        store(msg.sender, mine - amount);
        store(to, theirs + amount); // want double-credit
    }

    function store(address account, uint256 balance) internal { balances[account] = balance; }
}
