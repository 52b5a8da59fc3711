// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

import "@openzeppelin/contracts/proxy/Clones.sol";

interface ICoin {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Anyone launches these with a token of their choice, which may call its recipients.
contract Farm {
    ICoin public coin;
    mapping(address => uint256) public staked;

    function initialize(ICoin coin_) external {
        require(address(coin) == address(0));
        coin = coin_;
    }

    function stake(uint256 amount) external {
        require(coin.transferFrom(msg.sender, address(this), amount));
        staked[msg.sender] += amount;
    }

    function leave() external { // want reentrancy
        uint256 amount = staked[msg.sender];
        require(amount > 0);
        require(coin.transfer(msg.sender, amount));
        staked[msg.sender] = 0;
    }

    function leaveInAHurry() external { // want reentrancy
        require(coin.transfer(msg.sender, staked[msg.sender]));
        delete staked[msg.sender];
    }

    function leaveInOrder() external {
        uint256 amount = staked[msg.sender];
        staked[msg.sender] = 0;
        require(coin.transfer(msg.sender, amount));
    }
}

contract Vesting {
    ICoin public coin;
    uint256 public start;
    mapping(address => uint256) public granted;
    mapping(address => uint256) public released;

    function initialize(ICoin coin_) external {
        require(address(coin) == address(0));
        coin = coin_;
        start = block.timestamp;
    }

    function grant(address to, uint256 amount) external {
        require(coin.transferFrom(msg.sender, address(this), amount));
        granted[to] += amount;
    }

    function release() external { // want reentrancy
        require(block.timestamp > start + 365 days);
        uint256 due = granted[msg.sender] - released[msg.sender];
        require(coin.transfer(msg.sender, due));
        released[msg.sender] += due;
    }

    function releaseInOrder() external {
        require(block.timestamp > start + 365 days);
        uint256 due = granted[msg.sender] - released[msg.sender];
        released[msg.sender] += due;
        require(coin.transfer(msg.sender, due));
    }
}

contract Launchpad {
    address public immutable farmTemplate;
    address public immutable vestingTemplate;

    constructor(address farm, address vesting) {
        farmTemplate = farm;
        vestingTemplate = vesting;
    }

    function launchFarm(ICoin coin) external returns (address farm) {
        farm = Clones.clone(farmTemplate);
        Farm(farm).initialize(coin);
    }

    function launchVesting(ICoin coin) external returns (address vesting) {
        vesting = Clones.clone(vestingTemplate);
        Vesting(vesting).initialize(coin);
    }
}
