// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

interface IQuoter {
    function royaltyInfo(uint256 id, uint256 price) external view returns (address, uint256);
    function fee(uint256 amount) external view returns (uint256);
    function send(uint256 amount) external payable;
    function release(address user) external returns (uint256);
}

contract Market {
    using SafeERC20 for IERC20;

    struct Listing { address seller; uint256 price; }

    IERC20 usd;
    mapping(IQuoter => mapping(uint256 => Listing)) listings;
    mapping(address => uint256) credit;
    mapping(address => uint256) gasTank;

    function list(IQuoter collection, uint256 id, uint256 price) external { listings[collection][id] = Listing(msg.sender, price); }

    function buy(IQuoter collection, uint256 id) external {
        Listing memory listing = listings[collection][id];
        delete listings[collection][id];
        usd.safeTransferFrom(msg.sender, address(this), listing.price);
        (address artist, uint256 royalty) = collection.royaltyInfo(id, listing.price);
        credit[artist] += royalty;
        credit[listing.seller] += listing.price - royalty;
    }

    function buyWithRoyaltyOnTop(IQuoter collection, uint256 id, uint256 price) external {
        usd.safeTransferFrom(msg.sender, address(this), price);
        (, uint256 royalty) = collection.royaltyInfo(id, price); // want untrusted-contract
        credit[msg.sender] += royalty;
    }

    function withdraw(uint256 amount, IQuoter frontEnd) external {
        uint256 fee = frontEnd.fee(amount);
        credit[msg.sender] -= amount;
        usd.safeTransfer(address(frontEnd), fee);
        usd.safeTransfer(msg.sender, amount - fee);
    }

    function withdrawWithFeeOnTop(uint256 amount, IQuoter frontEnd) external {
        uint256 fee = frontEnd.fee(amount); // want untrusted-contract
        credit[msg.sender] -= amount;
        usd.safeTransfer(address(frontEnd), fee);
        usd.safeTransfer(msg.sender, amount);
    }

    function pay(address to, uint256 amount, IQuoter frontEnd) external {
        uint256 fee = frontEnd.fee(amount);
        credit[msg.sender] -= amount;
        credit[address(frontEnd)] += fee;
        credit[to] += amount - fee;
    }

    function migrate(IQuoter old) external {
        uint256 amount = old.release(msg.sender);
        usd.safeTransferFrom(address(old), address(this), amount);
        credit[msg.sender] += amount;
    }

    function fillTank() external payable { gasTank[msg.sender] += msg.value; }

    function bridge(IQuoter messenger, uint256 amount) external payable {
        uint256 fee = messenger.fee(amount);
        require(msg.value >= fee);
        messenger.send{value: fee}(amount);
    }

    function bridgeUnpaid(IQuoter messenger, uint256 amount) external {
        uint256 fee = messenger.fee(amount); // want untrusted-contract
        messenger.send{value: fee}(amount);
    }
}
