// SPDX-License-Identifier: MIT
// A lending market with packed positions.
pragma solidity ^0.8.19;

import "@openzeppelin/contracts/access/Ownable.sol";
import "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import "@openzeppelin/contracts/utils/math/SafeCast.sol";

contract PackedMarket is Ownable {
    using SafeCast for uint256;

    struct Position {
        uint72 collateral;
        uint96 debt;
        uint32 due;
    }

    bool public paused;
    uint256 public feeBps = 30;
    address public treasury = msg.sender;
    IERC20 public asset;
    uint64 public rate;
    uint72 public ceiling;
    mapping(address => Position) public positions;

    event PauseChanged(bool state);
    event FeeChanged(address treasury, uint256 bps);
    event Moved(address indexed user, uint256 amount);

    modifier whenNotPaused() {
        require(!paused, "paused");
        _;
    }

    constructor(IERC20 token) {
        asset = token;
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

    function supply(uint256 amount) external whenNotPaused {
        asset.transferFrom(msg.sender, address(this), amount);
        positions[msg.sender].collateral += uint72(amount); // want integer-overflow
        emit Moved(msg.sender, amount);
    }

    function deposit(uint256 amount) external whenNotPaused {
        asset.transferFrom(msg.sender, address(this), amount);
        positions[msg.sender].collateral += amount.toUint72();
        emit Moved(msg.sender, amount);
    }

    function borrow(uint256 amount) external whenNotPaused {
        Position storage p = positions[msg.sender];
        p.debt += uint96(amount); // want integer-overflow
        require(p.debt <= p.collateral / 2, "unhealthy");
        asset.transfer(msg.sender, amount);
    }

    function draw(uint256 amount) external whenNotPaused {
        Position storage p = positions[msg.sender];
        require(amount <= type(uint96).max, "large");
        p.debt += uint96(amount);
        require(p.debt <= p.collateral / 2, "unhealthy");
        asset.transfer(msg.sender, amount);
    }

    function remove(uint256 amount) external {
        Position storage p = positions[msg.sender];
        require(p.debt == 0, "in debt");
        p.collateral -= uint72(amount); // want integer-overflow
        asset.transfer(msg.sender, amount);
    }

    function withdraw(uint256 amount) external {
        Position storage p = positions[msg.sender];
        require(p.debt == 0, "in debt");
        if (amount > type(uint72).max) revert("large");
        p.collateral -= uint72(amount);
        asset.transfer(msg.sender, amount);
    }

    function roll(uint256 until) external {
        require(until > block.timestamp, "past");
        positions[msg.sender].due = uint32(until); // want integer-overflow
    }

    function defer(uint256 until) external {
        require(until > block.timestamp, "past");
        positions[msg.sender].due = until.toUint32();
    }

    function setRate(uint256 next) external onlyOwner {
        rate = uint64(next); // want integer-overflow note
    }

    function updateRate(uint256 next) external onlyOwner {
        require(next <= 1e18, "rate");
        rate = uint64(next);
    }

    function setCeiling(uint256 next) external onlyOwner {
        ceiling = uint72(next); // want integer-overflow note
    }

    function updateCeiling(uint256 next) external onlyOwner {
        ceiling = next.toUint72();
    }
}
