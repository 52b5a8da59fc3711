pragma solidity ^0.8.20;

interface IPair {
    function sync() external;
}

contract Shrinking {
    mapping(address => uint256) public balanceOf;
    uint256 public totalSupply;
    address pair;

    function transfer(address to, uint256 amount) external returns (bool) {
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
        return true;
    }

    function burn(uint256 amount) external {
        balanceOf[msg.sender] -= amount;
        totalSupply -= amount;
    }

    function shrink(uint256 amount) external {
        balanceOf[pair] -= amount; // want pool-burn
        totalSupply -= amount;
        IPair(pair).sync();
    }
}
