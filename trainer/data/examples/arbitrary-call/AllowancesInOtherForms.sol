// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {UniversalERC20} from "@vendor/UniversalERC20.sol";

contract UniversalZap {
    using UniversalERC20 for IERC20;

    function zap(IERC20 token, uint256 amount, address venue, bytes calldata order) external payable {
        token.universalTransferFrom(msg.sender, address(this), amount);
        (bool ok,) = venue.call{value: msg.value}(order); // want arbitrary-call
        require(ok);
    }
}

interface ISpenderProxy { function claimTokens(address token, address owner, address to, uint256 amount) external; }

contract SpenderProxy is ISpenderProxy {
    using SafeERC20 for IERC20;

    address owner;
    mapping(address => bool) routers;

    function addRouter(address router) external {
        require(msg.sender == owner);
        routers[router] = true;
    }

    function claimTokens(address token, address holder, address to, uint256 amount) external {
        require(routers[msg.sender]);
        IERC20(token).safeTransferFrom(holder, to, amount);
    }
}

contract RouterBehindProxy {
    ISpenderProxy immutable spender;

    function swap(address token, uint256 amount, address venue, bytes calldata order) external {
        spender.claimTokens(token, msg.sender, address(this), amount);
        (bool ok,) = venue.call(order); // want arbitrary-call
        require(ok);
    }

    function swapFor(address token, address payer, address pool, uint256 amount) external {
        spender.claimTokens(token, payer, pool, amount); // want arbitrary-call
    }

    function pay(address token, address pool, uint256 amount) external {
        spender.claimTokens(token, msg.sender, pool, amount);
    }
}

contract RouterThatShunsItsProxy {
    ISpenderProxy immutable spender;

    function swap(address token, uint256 amount, address venue, bytes calldata order) external {
        spender.claimTokens(token, msg.sender, address(this), amount);
        require(venue != address(spender));
        (bool ok,) = venue.call(order);
        require(ok);
    }
}

interface ICollection { function safeTransferFrom(address from, address to, uint256 id) external; }

contract NftSweeper {
    struct Trade { address market; uint256 value; bytes order; }

    function sweep(ICollection sold, uint256[] calldata ids, Trade[] calldata trades) external payable {
        for (uint256 i; i < ids.length; i++) sold.safeTransferFrom(msg.sender, address(this), ids[i]);
        for (uint256 i; i < trades.length; i++) {
            Trade memory trade = trades[i];
            (bool ok,) = trade.market.call{value: trade.value}(trade.order); // want arbitrary-call
            require(ok);
        }
    }
}
