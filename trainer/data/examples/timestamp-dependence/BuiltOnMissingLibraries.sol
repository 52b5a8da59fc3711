// SPDX-License-Identifier: MIT
// Swaps, feeds and grants built on interfaces that are not present.
pragma solidity ^0.8.24;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {ECDSA} from "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";

interface IFeed {
    function latest() external view returns (uint256 answer, uint256 updatedAt);
}

interface IRouter {
    function swap(uint256 amount, uint256 least, address to, uint256 deadline) external;
}

contract Desk {
    using SafeERC20 for IERC20;
    IERC20 immutable token;
    IFeed immutable feed;
    IFeed immutable backup;
    IRouter immutable router;
    address immutable signer = msg.sender;
    uint256 immutable cliff;
    mapping(address => uint256) public grants;
    mapping(bytes32 => bool) public spent;

    constructor(IERC20 t, IFeed f, IFeed b, IRouter r, uint256 c) {
        (token, feed, backup, router, cliff) = (t, f, b, r, c);
    }

    function price() external view returns (uint256) {
        (uint256 p, uint256 at) = feed.latest();
        require(block.timestamp - at <= 1 hours, "stale");
        return p;
    }

    function rate() external view returns (uint256 p) {
        uint256 at;
        (p, at) = feed.latest();
        if (block.timestamp - at > 1 hours) (p, ) = backup.latest();
    }

    function sell(uint256 amount, uint256 least) external {
        token.safeTransferFrom(msg.sender, address(this), amount);
        token.forceApprove(address(router), amount);
        router.swap(amount, least, msg.sender, block.timestamp);
    }

    function grant(uint256 amount, uint256 expiry, bytes calldata sig) external {
        bytes32 d = keccak256(abi.encode(address(this), msg.sender, amount, expiry));
        require(expiry >= block.timestamp && !spent[d] && ECDSA.recover(d, sig) == signer);
        spent[d] = true;
        grants[msg.sender] += amount;
    }

    function vest() external {
        if (block.timestamp < cliff) revert();
        uint256 amount = grants[msg.sender];
        delete grants[msg.sender];
        token.safeTransfer(msg.sender, amount);
    }

    function leave() external {
        uint256 amount = grants[msg.sender];
        delete grants[msg.sender];
        if (block.timestamp < cliff) {
            token.safeTransfer(signer, amount / 2);
            amount -= amount / 2;
        }
        token.safeTransfer(msg.sender, amount);
    }
}
