// SPDX-License-Identifier: MIT
// Batch auctions with compact bids.
pragma solidity ^0.8.18;

import "@openzeppelin/contracts/access/Ownable.sol";
import "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import "@openzeppelin/contracts/utils/math/SafeCast.sol";

contract BatchAuction is Ownable {
    struct Bid {
        address bidder;
        uint72 paid;
        uint64 units;
    }

    bool public paused;
    uint256 public feeBps = 30;
    address public treasury = msg.sender;
    IERC20 public quote;
    Bid[] public bids;
    mapping(address => uint256) public escrow;
    uint128 public floor;

    event PauseChanged(bool state);
    event FeeChanged(address treasury, uint256 bps);

    modifier whenNotPaused() {
        require(!paused, "paused");
        _;
    }

    constructor(IERC20 token) {
        quote = token;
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

    function bid(uint256 amount, uint256 units) external whenNotPaused {
        quote.transferFrom(msg.sender, address(this), amount);
        uint72 paid = uint72(amount); // want integer-overflow
        uint64 wanted = uint64(units); // want integer-overflow note
        bids.push(Bid(msg.sender, paid, wanted));
    }

    function offer(uint256 amount, uint256 units) external whenNotPaused {
        quote.transferFrom(msg.sender, address(this), amount);
        uint72 paid = SafeCast.toUint72(amount);
        uint64 wanted = SafeCast.toUint64(units);
        bids.push(Bid(msg.sender, paid, wanted));
    }

    function lower(uint256 id, uint72 by) external {
        Bid storage b = bids[id];
        require(b.bidder == msg.sender, "bid");
        unchecked {
            b.paid -= by; // want integer-overflow
        }
        quote.transfer(msg.sender, by);
    }

    function shrink(uint256 id, uint72 by) external {
        Bid storage b = bids[id];
        require(b.bidder == msg.sender && by <= b.paid, "bid");
        unchecked {
            b.paid -= by;
        }
        quote.transfer(msg.sender, by);
    }

    function reserve(uint128 price, uint128 units) external {
        require(price >= floor, "floor");
        uint256 due;
        unchecked {
            due = price * units; // want integer-overflow
        }
        quote.transferFrom(msg.sender, address(this), due);
        escrow[msg.sender] += units;
    }

    function hold(uint128 price, uint128 units) external {
        require(price >= floor, "floor");
        uint256 due;
        unchecked {
            due = uint256(price) * units;
        }
        quote.transferFrom(msg.sender, address(this), due);
        escrow[msg.sender] += units;
    }

    function setFloor(uint256 next) external onlyOwner {
        floor = uint128(next); // want integer-overflow note
    }

    function moveFloor(uint256 next) external onlyOwner {
        floor = SafeCast.toUint128(next);
    }
}
