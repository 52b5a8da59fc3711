pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}
interface IRewarder {
    function onWithdraw(address user, uint256 amount) external;
}

// A rewarder is told of a withdrawal, and does not check it.
contract HookedFarm {
    IERC20 coin;
    IRewarder rewarder;
    mapping(address => uint256) staked;

    function stake(uint256 amount) external { coin.transferFrom(msg.sender, address(this), amount); staked[msg.sender] += amount; }
    function leave(uint256 amount) external {
        require(amount <= staked[msg.sender]);
        unchecked { staked[msg.sender] -= amount; }
        rewarder.onWithdraw(msg.sender, amount);
        coin.transfer(msg.sender, amount);
    }
    function leaveCheaply(uint256 amount) external {
        unchecked { staked[msg.sender] -= amount; } // want integer-overflow
        rewarder.onWithdraw(msg.sender, amount);
        coin.transfer(msg.sender, amount);
    }
}
