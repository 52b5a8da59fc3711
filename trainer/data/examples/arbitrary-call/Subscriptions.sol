// SPDX-License-Identifier: MIT
// Anyone may collect a payment that the payer has agreed to in advance.
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

interface IPerks { function extend(address member, address by) external; }

contract Club {
    using SafeERC20 for IERC20;

    IERC20 dues;
    IPerks perks;
    uint256 price;
    uint256 next;
    mapping(uint256 => address) memberOf;
    mapping(uint256 => uint256) paidUntil;

    function join(address member) external {
        dues.safeTransferFrom(msg.sender, address(this), price);
        memberOf[next] = member;
        paidUntil[next++] = block.timestamp + 30 days;
    }

    function renew(uint256 id, address collector) external {
        address member = memberOf[id];
        require(paidUntil[id] < block.timestamp);
        paidUntil[id] += 30 days;
        dues.safeTransferFrom(member, address(this), price);
        dues.safeTransfer(collector, price / 100);
        perks.extend(member, msg.sender);
    }

    // Only the member can pay ahead, and anyone can collect what is due.
    function renewOrPayAhead(uint256 id, address collector) external {
        address member = memberOf[id];
        if (paidUntil[id] >= block.timestamp) require(member == msg.sender);
        paidUntil[id] += 30 days;
        dues.safeTransferFrom(member, address(this), price);
        dues.safeTransfer(collector, price / 100);
        perks.extend(member, msg.sender);
    }
}
