// SPDX-License-Identifier: MIT
// Payouts whose claim another contract keeps, or that only pass on what has just come in.
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function balanceOf(address who) external view returns (uint256);
}

interface IStrategy {
    function withdraw(uint256 amount) external returns (uint256);
    function collect(uint256 id) external;
    function retire(address who) external;
    function rate() external view returns (uint256);
}

contract Forwarder {
    struct Lock {
        address holder;
        uint256 cut;
    }
    IERC20 public token;
    IStrategy public strategy;
    mapping(uint256 => Lock) public locks;
    mapping(address => uint256) public shares;

    function lock(uint256 id) external payable {
        locks[id] = Lock(msg.sender, msg.value);
        shares[msg.sender] += msg.value;
    }

    function collectFees(uint256 id) external {
        require(locks[id].holder == msg.sender);
        uint256 before = token.balanceOf(address(this));
        strategy.collect(id);
        token.transfer(msg.sender, (token.balanceOf(address(this)) - before) * locks[id].cut / 100);
    }

    function collectFor(uint256 id) external {
        uint256 before = token.balanceOf(address(this));
        strategy.collect(id);
        token.transfer(locks[id].holder, (token.balanceOf(address(this)) - before) * locks[id].cut / 100);
    }

    function retire() external {
        uint256 due = shares[msg.sender] * strategy.rate();
        strategy.retire(msg.sender);
        token.transfer(msg.sender, due);
    }

    function retireShareOfFunds() external {
        uint256 due = shares[msg.sender] * token.balanceOf(address(this)) / strategy.rate();
        strategy.retire(msg.sender);
        token.transfer(msg.sender, due);
    }

    function atAnOutsideRate() external { // want double-credit
        token.transfer(msg.sender, shares[msg.sender] * strategy.rate());
    }

    function shareOfFunds() external { // want double-credit
        token.transfer(msg.sender, shares[msg.sender] * token.balanceOf(address(this)) / 1e18);
    }
}

contract Splitter {
    mapping(uint256 => uint256) public locked;
    mapping(uint256 => address) public holder;
    uint256 public next;

    function split(uint256 id, uint256 part) external {
        require(holder[id] == msg.sender);
        uint256 whole = locked[id];
        locked[++next] = part;
        holder[next] = msg.sender;
        locked[id] = whole + 1 - part;
    }
}
