pragma solidity ^0.8.20;

contract Points {
    mapping(address => uint256) public balanceOf;

    function transfer(address to, uint256 amount) external {
        uint256 sent = balanceOf[msg.sender];
        uint256 received = balanceOf[to];
        balanceOf[msg.sender] = sent - amount;
        balanceOf[to] = received + amount; // want double-credit
    }

    function give(address to, uint256 amount) external {
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
    }
}
