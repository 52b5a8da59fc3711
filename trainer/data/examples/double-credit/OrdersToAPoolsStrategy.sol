pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}
interface IStrategy {
    function harvest() external;
}

// A strategy serves the whole pool, so an order to it spends no one user's claim.
contract Orchard {
    address owner = msg.sender;
    IERC20 coin;
    mapping(uint256 => IStrategy) strategies;
    mapping(uint256 => mapping(address => uint256)) due;

    function award(uint256 pool, address user, uint256 amount) external { require(msg.sender == owner); due[pool][user] += amount; }
    function claim(uint256 pool) external {
        strategies[pool].harvest();
        uint256 amount = due[pool][msg.sender];
        due[pool][msg.sender] = 0;
        coin.transfer(msg.sender, amount);
    }
    function claimAgain(uint256 pool) external {
        strategies[pool].harvest();
        coin.transfer(msg.sender, due[pool][msg.sender]); // want double-credit
    }
}
