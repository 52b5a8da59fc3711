// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IBorrower {
    function use(uint256 amount) external;
}

contract Pool {
    IERC20 private asset;
    mapping(address => uint256) private credit;

    function deposit(uint256 amount) external {
        credit[msg.sender] += amount;
        asset.transferFrom(msg.sender, address(this), amount);
    }

    function lend(uint256 amount) external {
        uint256 held = asset.balanceOf(address(this));
        asset.transfer(msg.sender, amount);
        IBorrower(msg.sender).use(amount); // want reentrancy
        require(asset.balanceOf(address(this)) >= held);
    }
}
