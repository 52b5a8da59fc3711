// SPDX-License-Identifier: MIT
// Reward gauges with packed checkpoints.
pragma solidity ^0.8.22;

import "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import "solmate/auth/Owned.sol";
import "solady/utils/SafeCastLib.sol";

contract RewardGauge is Owned(msg.sender) {
    using SafeCastLib for uint256;

    struct Point {
        uint72 staked;
        uint72 owed;
        uint64 until;
    }

    bool public paused;
    uint256 public feeBps = 30;
    address public treasury = msg.sender;
    IERC20 public token;
    mapping(address => Point) public points;
    uint72 public perSecond;

    event PauseChanged(bool state);
    event FeeChanged(address treasury, uint256 bps);
    event Staked(address indexed user, uint256 amount);

    modifier whenNotPaused() {
        require(!paused, "paused");
        _;
    }

    constructor(IERC20 asset) {
        token = asset;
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

    function stake(uint256 amount) external whenNotPaused {
        token.transferFrom(msg.sender, address(this), amount);
        points[msg.sender].staked += uint72(amount); // want integer-overflow
        emit Staked(msg.sender, amount);
    }

    function join(uint256 amount) external whenNotPaused {
        token.transferFrom(msg.sender, address(this), amount);
        points[msg.sender].staked += amount.toUint72();
        emit Staked(msg.sender, amount);
    }

    function unstake(uint72 amount) external {
        Point storage p = points[msg.sender];
        require(block.timestamp > p.until, "locked");
        unchecked {
            p.staked -= amount; // want integer-overflow
        }
        token.transfer(msg.sender, amount);
    }

    function quit(uint72 amount) external {
        Point storage p = points[msg.sender];
        require(block.timestamp > p.until, "locked");
        if (p.staked < amount) revert("stake");
        unchecked {
            p.staked -= amount;
        }
        token.transfer(msg.sender, amount);
    }

    function harvest(uint256 amount) external {
        Point storage p = points[msg.sender];
        p.owed -= uint72(amount); // want integer-overflow
        token.transfer(msg.sender, amount);
    }

    function reap(uint256 amount) external {
        Point storage p = points[msg.sender];
        require(amount <= p.owed, "owed");
        p.owed -= uint72(amount);
        token.transfer(msg.sender, amount);
    }

    function lockFor(uint256 span) external {
        uint256 end = block.timestamp + span;
        points[msg.sender].until = uint64(end); // want integer-overflow note
    }

    function bindFor(uint256 span) external {
        require(span <= 730 days, "long");
        uint256 end = block.timestamp + span;
        points[msg.sender].until = uint64(end);
    }

    function notify(uint256 reward) external onlyOwner {
        uint256 rate = reward / 7 days;
        perSecond = uint72(rate); // want integer-overflow note
    }

    function refill(uint256 reward) external onlyOwner {
        uint256 rate = reward / 7 days;
        perSecond = rate.toUint72();
    }
}
