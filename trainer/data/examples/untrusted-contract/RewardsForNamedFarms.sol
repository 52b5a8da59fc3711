// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

interface Farm {
    function claim(address account) external returns (uint256);
    function weight() external view returns (uint256);
}
interface Emitter { function mintReward(address to, uint256 amount) external; }
interface Collection { function ownerOf(uint256 id) external view returns (address); }
interface Exchange { function swap(address token, uint256 amount) external; }

contract Distributor {
    using SafeERC20 for IERC20;

    address admin;
    Emitter emitter;
    IERC20 reward;

    function setEmitter(Emitter next) external {
        require(msg.sender == admin);
        emitter = next;
    }

    function claimMany(Farm[] calldata farms, address account) external { // want untrusted-contract
        uint256 total;
        for (uint256 i; i < farms.length; i++) total += farms[i].claim(account);
        emitter.mintReward(account, total);
    }

    function claimOne(Farm farm) external { // want untrusted-contract
        reward.safeTransfer(msg.sender, farm.claim(msg.sender));
    }

    function claimByWeight(Farm farm, address to) external { // want untrusted-contract
        require(address(farm) != address(0));
        reward.safeTransfer(to, farm.weight() * 1e15);
    }

    function claimAsHolder(Collection collection, uint256 id) external { // want untrusted-contract
        require(collection.ownerOf(id) == msg.sender);
        reward.safeTransfer(msg.sender, 100 ether);
    }
}

contract WrappingRouter {
    using SafeERC20 for IERC20;

    address admin;
    Exchange exchange;
    IERC20 wrapped;

    function setExchange(Exchange next) external {
        require(msg.sender == admin);
        exchange = next;
    }

    function sell(IERC20 token, uint256 amount, uint256 rate) external {
        token.safeTransferFrom(msg.sender, address(exchange), amount);
        exchange.swap(address(token), amount);
        wrapped.safeTransfer(msg.sender, amount * rate);
    }

    function buy(IERC20 token, uint256 amount) external payable {
        token.safeTransferFrom(msg.sender, address(exchange), amount);
        wrapped.safeTransfer(address(exchange), msg.value);
    }
}
