// SPDX-License-Identifier: MIT
// An order-book exchange with internal balances.
pragma solidity ^0.5.12;

import "@openzeppelin/contracts/access/Ownable.sol";
import "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import "@openzeppelin/contracts/math/SafeMath.sol";

contract TokenExchange is Ownable {
    using SafeMath for uint256;

    bool public paused;
    uint256 public feeBps = 30;
    address public treasury = msg.sender;
    mapping(address => mapping(address => uint256)) public funds;
    mapping(address => uint256) public unitPrice;
    mapping(address => uint256) public dailyCap;

    event PauseChanged(bool state);
    event FeeChanged(address treasury, uint256 bps);
    event Trade(address token, address taker, uint256 amount);

    modifier whenNotPaused() {
        require(!paused, "paused");
        _;
    }

    function setPaused(bool state) external onlyOwner {
        paused = state;
        emit PauseChanged(state);
    }

    function setFee(address to, uint256 bps) external onlyOwner {
        require(to != address(0) && bps <= 500, "bad fee");
        treasury = to;
        feeBps = bps;
        emit FeeChanged(to, bps);
    }

    function deposit() external payable {
        funds[address(0)][msg.sender] = funds[address(0)][msg.sender].add(msg.value);
    }

    function buy(address token, uint256 amount) external whenNotPaused {
        require(unitPrice[token] != 0);
        uint256 cost = amount * unitPrice[token] / 1e18; // want integer-overflow
        funds[address(0)][msg.sender] = funds[address(0)][msg.sender].sub(cost);
        funds[token][msg.sender] = funds[token][msg.sender].add(amount);
        emit Trade(token, msg.sender, amount);
    }

    function withdraw(address token, uint256 amount, uint256 relayFee) external {
        require(funds[token][msg.sender] >= amount + relayFee); // want integer-overflow
        funds[token][msg.sender] = funds[token][msg.sender] - amount - relayFee;
        require(IERC20(token).transfer(msg.sender, amount));
    }

    function move(address token, address to, uint256 amount) external {
        if (funds[address(0)][msg.sender] >= amount) {
            funds[token][msg.sender] -= amount; // want integer-overflow
            funds[token][to] = funds[token][to].add(amount);
        }
    }

    function listToken(address token, uint256 price, uint256 decimals, uint256 cap) external onlyOwner {
        unitPrice[token] = price * 1e9; // want integer-overflow note
        dailyCap[token] = cap * 10 ** decimals; // want integer-overflow note
    }
}

contract TokenBourse is Ownable {
    using SafeMath for uint256;

    bool public paused;
    uint256 public feeBps = 30;
    address public treasury = msg.sender;
    mapping(address => mapping(address => uint256)) public funds;
    mapping(address => uint256) public unitPrice;
    mapping(address => uint256) public dailyCap;

    event PauseChanged(bool state);
    event FeeChanged(address treasury, uint256 bps);
    event Trade(address token, address taker, uint256 amount);

    modifier whenNotPaused() {
        require(!paused, "paused");
        _;
    }

    function setPaused(bool state) external onlyOwner {
        paused = state;
        emit PauseChanged(state);
    }

    function setFee(address to, uint256 bps) external onlyOwner {
        require(to != address(0) && bps <= 500, "bad fee");
        treasury = to;
        feeBps = bps;
        emit FeeChanged(to, bps);
    }

    function deposit() external payable {
        funds[address(0)][msg.sender] = funds[address(0)][msg.sender].add(msg.value);
    }

    function buy(address token, uint256 amount) external whenNotPaused {
        require(unitPrice[token] != 0);
        uint256 cost = amount.mul(unitPrice[token]) / 1e18;
        funds[address(0)][msg.sender] = funds[address(0)][msg.sender].sub(cost);
        funds[token][msg.sender] = funds[token][msg.sender].add(amount);
        emit Trade(token, msg.sender, amount);
    }

    function withdraw(address token, uint256 amount, uint256 relayFee) external {
        require(funds[token][msg.sender] >= amount.add(relayFee));
        funds[token][msg.sender] = funds[token][msg.sender] - amount - relayFee;
        require(IERC20(token).transfer(msg.sender, amount));
    }

    function move(address token, address to, uint256 amount) external {
        if (funds[token][msg.sender] >= amount) {
            funds[token][msg.sender] -= amount;
            funds[token][to] = funds[token][to].add(amount);
        }
    }

    function listToken(address token, uint256 price, uint256 decimals, uint256 cap) external onlyOwner {
        require(price <= 1e30 && decimals <= 18 && cap <= 1e12);
        unitPrice[token] = price * 1e9;
        dailyCap[token] = cap * 10 ** decimals;
    }
}
