// SPDX-License-Identifier: MIT
// Amounts that are really paid and still do not fit, and signed balances that a caller can take below zero.
pragma solidity ^0.8.24;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address who) external view returns (uint256);
}

contract Streams {
    IERC20 public governance;
    mapping(address => mapping(IERC20 => uint96)) public small;
    mapping(address => mapping(IERC20 => uint112)) public reserve;
    mapping(address => mapping(IERC20 => uint128)) public large;
    mapping(address => uint96) public votes;
    mapping(address => uint64) public tips;
    mapping(address => uint128) public ether128;

    function fund(IERC20 token, uint256 amount) external {
        token.transferFrom(msg.sender, address(this), amount);
        small[msg.sender][token] += uint96(amount); // want integer-overflow note
    }

    function fundReserve(IERC20 token, uint256 amount) external {
        reserve[msg.sender][token] = uint112(amount); // want integer-overflow note
        require(token.transferFrom(msg.sender, address(this), amount));
    }

    function fundMeasured(IERC20 token, uint256 amount) external {
        uint256 before = token.balanceOf(address(this));
        token.transferFrom(msg.sender, address(this), amount);
        reserve[msg.sender][token] += uint112(token.balanceOf(address(this)) - before); // want integer-overflow note
    }

    function fundChecked(IERC20 token, uint256 amount) external {
        require(amount <= type(uint96).max);
        token.transferFrom(msg.sender, address(this), amount);
        small[msg.sender][token] += uint96(amount);
    }

    function fundLarge(IERC20 token, uint256 amount) external {
        token.transferFrom(msg.sender, address(this), amount);
        large[msg.sender][token] += uint128(amount);
    }

    function lock(uint256 amount) external {
        governance.transferFrom(msg.sender, address(this), amount);
        votes[msg.sender] += uint96(amount);
    }

    function tip() external payable {
        tips[msg.sender] += uint64(msg.value); // want integer-overflow
    }

    function save() external payable { ether128[msg.sender] += uint128(msg.value); }
}

contract Margin {
    IERC20 public token;
    mapping(address => uint256) public balance;
    mapping(address => int256) public position;

    function deposit() external payable { balance[msg.sender] += msg.value; }

    function withdraw(uint128 amount) external {
        balance[msg.sender] = uint256(int256(balance[msg.sender]) - int256(uint256(amount))); // want integer-overflow
        token.transfer(msg.sender, amount);
    }

    function adjust(int128 change) external {
        balance[msg.sender] = uint256(int256(balance[msg.sender]) + change); // want integer-overflow
    }

    function withdrawCovered(uint128 amount) external {
        require(amount <= balance[msg.sender]);
        balance[msg.sender] = uint256(int256(balance[msg.sender]) - int256(uint256(amount)));
        token.transfer(msg.sender, amount);
    }

    function withdrawTested(uint128 amount) external {
        int256 left = int256(balance[msg.sender]) - int256(uint256(amount));
        require(left >= 0);
        balance[msg.sender] = uint256(left);
        token.transfer(msg.sender, amount);
    }

    function addMargin(uint256 amount, bool isOpen) external {
        int256 change = int256(amount); // want integer-overflow
        require(change < 0 || isOpen);
        position[msg.sender] += change;
        if (change > 0) token.transferFrom(msg.sender, address(this), uint256(change));
        else token.transfer(msg.sender, uint256(-change));
    }
}
