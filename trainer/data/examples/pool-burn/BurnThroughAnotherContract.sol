// SPDX-License-Identifier: MIT
// Helpers that have a token take units out of its pool.
pragma solidity ^0.8.20;

interface IPair {
    function sync() external;
}

interface IToken {
    function burn(address from, uint256 amount) external;
    function burnFrom(address from, uint256 amount) external;
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function balanceOf(address who) external view returns (uint256);
}

contract Furnace {
    IToken public token;
    address public pair;
    address public owner = msg.sender;
    uint256 public last;
    mapping(address => uint256) public staked;

    constructor(IToken token_, address pool) {
        token = token_;
        pair = pool;
    }

    function stake(uint256 amount) external {
        token.transferFrom(msg.sender, address(this), amount);
        staked[msg.sender] += amount;
    }

    function matchBurn(uint256 amount) external { // want pool-burn
        token.burnFrom(msg.sender, amount);
        token.burn(pair, amount * 2);
        IPair(pair).sync();
    }

    function unstake() external { // want pool-burn
        uint256 amount = staked[msg.sender];
        staked[msg.sender] = 0;
        token.transferFrom(pair, msg.sender, amount);
        IPair(pair).sync();
    }

    function daily() external { // want pool-burn note
        require(block.timestamp > last + 1 days);
        last = block.timestamp;
        token.burn(pair, token.balanceOf(pair) / 400);
        IPair(pair).sync();
    }

    function asOwner(uint256 amount) external {
        require(msg.sender == owner);
        token.burn(pair, amount);
        IPair(pair).sync();
    }

    function donate(uint256 amount) external {
        token.transferFrom(msg.sender, pair, amount);
        IPair(pair).sync();
    }
}
