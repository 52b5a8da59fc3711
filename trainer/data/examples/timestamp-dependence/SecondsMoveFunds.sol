// SPDX-License-Identifier: MIT
// A shift of seconds changes who is paid or how much, beside twins that go by days.
pragma solidity ^0.8.24;

interface IPrize {
    function transfer(address to, uint256 amount) external returns (bool);
}

contract LastBidder {
    IPrize public prize;
    address public leader;
    uint256 public lastBid;
    uint256 public closes;
    mapping(address => uint256) public boughtAt;
    mapping(address => uint256) public stake;

    function bid() external payable {
        if (block.timestamp > lastBid + 60) payable(leader).transfer(address(this).balance); // want timestamp-dependence note
        leader = msg.sender;
        lastBid = block.timestamp;
    }

    function bidDaily() external payable {
        if (block.timestamp > lastBid + 1 days) payable(leader).transfer(address(this).balance);
        leader = msg.sender;
    }

    function strike() external {
        if (block.timestamp == closes) prize.transfer(msg.sender, 1e18); // want timestamp-dependence note
    }

    function strikeForEther() external {
        if (block.timestamp != closes + 1 hours) return; // want timestamp-dependence note
        payable(msg.sender).transfer(1 ether);
    }

    function settle() external {
        if (block.timestamp <= closes) prize.transfer(msg.sender, 1e18); // want timestamp-dependence note
        else prize.transfer(leader, 1e18);
    }

    function leave() external {
        uint256 amount = stake[msg.sender];
        stake[msg.sender] = 0;
        if (block.timestamp - boughtAt[msg.sender] < 30 seconds) amount /= 2; // want timestamp-dependence note
        prize.transfer(msg.sender, amount);
    }

    function leaveAfterAMonth() external {
        uint256 amount = stake[msg.sender];
        stake[msg.sender] = 0;
        if (block.timestamp - boughtAt[msg.sender] < 30 days) amount /= 2;
        prize.transfer(msg.sender, amount);
    }

    function release() external {
        if (block.timestamp >= closes) prize.transfer(leader, stake[leader]);
    }

    function accrue() external {
        if (block.timestamp == lastBid) return;
        prize.transfer(leader, block.timestamp - lastBid);
        lastBid = block.timestamp;
    }
}
