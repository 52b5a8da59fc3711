// SPDX-License-Identifier: MIT
pragma solidity ^0.6.12;

library SafeMath {
    function add(uint256 a, uint256 b) internal pure returns (uint256 c) { c = a + b; require(c >= a); }
    function sub(uint256 a, uint256 b) internal pure returns (uint256) { require(b <= a); return a - b; }
}

contract FeeToken {
    using SafeMath for uint256;

    struct Account { uint128 balance; uint64 movedAt; }

    address pair;
    address treasury;
    mapping(address => bool) exempt;
    mapping(address => uint256) balances;
    mapping(address => Account) accounts;
    mapping(uint256 => mapping(address => uint256)) items;

    function balanceOf(address account) public view returns (uint256) { return balances[account]; }

    function store(address account, uint256 balance) private { balances[account] = balance; }

    function transferBySetter(address to, uint256 amount) external {
        uint256 theirs = balanceOf(to);
        store(msg.sender, balanceOf(msg.sender).sub(amount));
        store(to, theirs.add(amount)); // want double-credit
    }

    function transferTaxed(address to, uint256 amount) external {
        uint256 left = balances[msg.sender].sub(amount);
        uint256 fee = exempt[msg.sender] || to != pair ? 0 : amount / 20;
        uint256 theirs = balances[to].add(amount).sub(fee);
        if (fee > 0) balances[treasury] = balances[treasury].add(fee);
        balances[msg.sender] = left;
        balances[to] = theirs; // want double-credit
    }

    function transferStepwise(address to, uint256 amount) external {
        uint256 theirs = balances[to];
        if (to == pair) {
            theirs += amount - amount / 10;
        } else if (msg.sender == pair) {
            theirs += amount - amount / 20;
        } else {
            theirs += amount;
        }
        balances[msg.sender] = balances[msg.sender].sub(amount);
        balances[to] = theirs; // want double-credit
    }

    function transferPacked(address to, uint128 amount) external {
        Account memory mine = accounts[msg.sender];
        Account memory theirs = accounts[to];
        require(mine.balance >= amount);
        accounts[msg.sender] = Account(mine.balance - amount, uint64(block.timestamp));
        accounts[to] = Account(theirs.balance + amount, theirs.movedAt); // want double-credit
    }

    function transferItems(address to, uint256[] calldata ids, uint256[] calldata amounts) external {
        for (uint256 i; i < ids.length; i++) {
            uint256 mine = items[ids[i]][msg.sender];
            uint256 theirs = items[ids[i]][to];
            items[ids[i]][msg.sender] = mine.sub(amounts[i]);
            items[ids[i]][to] = theirs.add(amounts[i]); // want double-credit
        }
    }

    function transferScaled(address to, uint256 amount, uint256 scale) external {
        uint256 mine = balances[msg.sender] * scale;
        uint256 theirs = balances[to] * scale;
        balances[msg.sender] = mine.sub(amount) / scale;
        balances[to] = theirs.add(amount) / scale; // want double-credit
    }

    function transferUnlessSelf(address to, uint256 amount) external {
        if (to == msg.sender) return;
        uint256 theirs = balanceOf(to);
        store(msg.sender, balanceOf(msg.sender).sub(amount));
        store(to, theirs.add(amount));
    }
}

contract Memberships {
    using SafeMath for uint256;

    mapping(uint256 => address) holders;
    mapping(address => uint256) expiry;

    function extend(address from, address to, uint256 id) external {
        require(holders[id] == from && from == msg.sender && from != to);
        uint256 theirs = expiry[to];
        expiry[holders[id]] = expiry[holders[id]].sub(1 days);
        expiry[to] = theirs.add(1 days);
    }
}
