// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

interface Feed { function price() external view returns (uint256); }
interface Collection {
    function balanceOf(address) external view returns (uint256);
    function ownerOf(uint256) external view returns (address);
}
interface Market {
    function collateralOf(address) external view returns (uint256);
    function debtOf(address) external view returns (uint256);
    function unlockTime(address) external view returns (uint256);
}
interface Ledger { function safeTransferFrom(address, address, uint256, uint256, bytes calldata) external; }

contract Sale {
    using SafeERC20 for IERC20;

    IERC20 immutable sold;
    IERC20 immutable cash;
    address owner;
    mapping(address => bool) feeds;

    constructor(IERC20 sold_, IERC20 cash_) { (sold, cash, owner) = (sold_, cash_, msg.sender); }

    function list(address feed) external {
        require(msg.sender == owner);
        feeds[feed] = true;
    }

    function buy(Feed feed, uint256 amount) external {
        uint256 cost = amount * feed.price() / 1e18; // want untrusted-contract
        cash.safeTransferFrom(msg.sender, address(this), cost);
        sold.safeTransfer(msg.sender, amount);
    }

    function buyListed(Feed feed, uint256 amount) external {
        require(feeds[address(feed)]);
        cash.safeTransferFrom(msg.sender, address(this), amount * feed.price() / 1e18);
        sold.safeTransfer(msg.sender, amount);
    }

    function buyWithEther(Feed feed, uint256 amount) external payable {
        require(msg.value >= amount * feed.price() / 1e18); // want untrusted-contract
        sold.safeTransfer(msg.sender, amount);
    }

    // The feed only protects the buyer who names it.
    function buyBelow(Feed feed, uint256 limit, uint256 amount) external {
        require(feed.price() <= limit);
        cash.safeTransferFrom(msg.sender, address(this), amount * 2);
        sold.safeTransfer(msg.sender, amount);
    }
}

contract CreditLine {
    using SafeERC20 for IERC20;

    IERC20 cash;
    Ledger positions;
    mapping(address => uint256) lent;
    mapping(address => uint256) debt;

    function lend(uint256 amount) external {
        cash.safeTransferFrom(msg.sender, address(this), amount);
        lent[msg.sender] += amount;
    }

    function borrow(Market market, uint256 amount) external {
        debt[msg.sender] += amount;
        require(debt[msg.sender] <= market.collateralOf(msg.sender) / 2); // want untrusted-contract
        cash.safeTransfer(msg.sender, amount);
    }

    function withdrawAfter(Market market, uint256 amount) external {
        require(market.debtOf(msg.sender) < amount);
        lent[msg.sender] -= amount;
        cash.safeTransfer(msg.sender, amount);
    }

    function liquidate(Market market, address user, uint256 id, uint256 seized) external {
        cash.safeTransferFrom(msg.sender, address(this), market.debtOf(user)); // want untrusted-contract
        positions.safeTransferFrom(address(this), msg.sender, id, seized, "");
    }
}

contract HolderDrop {
    IERC20 reward;
    mapping(address => bool) claimed;
    mapping(address => mapping(uint256 => bool)) used;

    function claim(Collection collection) external {
        require(collection.balanceOf(msg.sender) > 0); // want untrusted-contract
        require(!claimed[msg.sender]);
        claimed[msg.sender] = true;
        reward.transfer(msg.sender, 100e18);
    }

    function claimFor(Collection collection, uint256 id) external {
        require(collection.ownerOf(id) == msg.sender); // want untrusted-contract
        require(!used[address(collection)][id]);
        used[address(collection)][id] = true;
        reward.transfer(msg.sender, 100e18);
    }
}

contract Passes {
    address treasury;
    uint256 price;
    uint256 next;
    mapping(uint256 => address) ownerOf;
    mapping(address => uint256) balanceOf;

    function buy(IERC20 currency) external {
        require(currency.transferFrom(msg.sender, treasury, price)); // want untrusted-contract
        balanceOf[msg.sender] += 1;
        ownerOf[next++] = msg.sender;
    }

    function transferFrom(address from, address to, uint256 id) external {
        require(ownerOf[id] == from && from == msg.sender);
        balanceOf[from] -= 1;
        balanceOf[to] += 1;
        ownerOf[id] = to;
    }
}
