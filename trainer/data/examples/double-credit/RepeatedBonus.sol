// SPDX-License-Identifier: MIT
// Bonuses behind a mark that is tested and never set, or that every call earns.
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract Club {
    struct Member {
        uint256 joined;
        uint256 credit;
        address sponsor;
    }
    IERC20 public token;
    uint256 public bonus = 10e18;
    address public owner = msg.sender;
    mapping(address => Member) public members;
    mapping(address => bool) public claimed;
    mapping(address => bool) public banned;

    function ban(address who) external {
        require(msg.sender == owner);
        banned[who] = true;
    }

    function play() external {
        members[msg.sender].joined = block.timestamp;
        members[msg.sender].credit -= 1;
    }

    function cashOut() external {
        uint256 due = members[msg.sender].credit;
        members[msg.sender].credit = 0;
        token.transfer(msg.sender, due);
    }

    function join(address sponsor) external { // want double-credit
        require(members[msg.sender].joined == 0);
        members[msg.sender].sponsor = sponsor;
        members[msg.sender].credit += bonus;
    }

    function joinOnce() external {
        require(members[msg.sender].joined == 0);
        members[msg.sender].joined = block.timestamp;
        members[msg.sender].credit += bonus;
    }

    function joinForAFee() external payable {
        require(members[msg.sender].joined == 0 && msg.value == 1 ether);
        members[msg.sender].credit += bonus;
    }

    function airdrop() external { // want double-credit
        require(!claimed[msg.sender]);
        token.transfer(msg.sender, bonus);
    }

    function daily() external { // want double-credit
        require(block.timestamp > members[msg.sender].joined + 1 days);
        token.transfer(msg.sender, bonus);
    }

    function dailyRestarts() external {
        require(block.timestamp > members[msg.sender].joined + 1 days);
        members[msg.sender].joined = block.timestamp;
        token.transfer(msg.sender, bonus);
    }

    function airdropOnce() external {
        require(!claimed[msg.sender]);
        claimed[msg.sender] = true;
        token.transfer(msg.sender, bonus);
    }

    function deposit(uint256 amount) external {
        require(!banned[msg.sender]);
        token.transferFrom(msg.sender, address(this), amount);
        members[msg.sender].credit += amount;
    }
}
