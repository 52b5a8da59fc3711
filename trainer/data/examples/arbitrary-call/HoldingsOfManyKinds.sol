// SPDX-License-Identifier: MIT
// The same free call or approval, in contracts that have different things to lose.
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

interface IAllowanceBook { function transferFrom(address from, address to, uint160 amount, address token) external; }
interface ITokenPuller { function pullTokens(address token, address from, address to, uint256 amount) external; }
interface IBadge { function mint(address to, uint256 id) external; }
interface IExchange { function trade(IERC20 token, uint256 amount) external; }

abstract contract Managed {
    address manager = msg.sender;
    uint256 fee;

    function setFee(uint256 next) external {
        require(msg.sender == manager);
        fee = next;
    }
}

contract BookRouter is Managed {
    IAllowanceBook immutable book;

    function swap(address token, uint160 amount, address venue, bytes calldata order) external {
        book.transferFrom(msg.sender, address(this), amount, token);
        (bool ok,) = venue.call(order); // want arbitrary-call
        require(ok);
    }

    function swapElsewhere(address token, uint160 amount, address venue, bytes calldata order) external {
        require(venue != address(book));
        book.transferFrom(msg.sender, address(this), amount, token);
        (bool ok,) = venue.call(order);
        require(ok);
    }
}

contract BareBookRouter {
    IAllowanceBook immutable book;

    function swap(address token, uint160 amount, address venue, bytes calldata order) external {
        book.transferFrom(msg.sender, address(this), amount, token);
        (bool ok,) = venue.call(order); // want arbitrary-call
        require(ok);
    }
}

contract PullerRouter is Managed {
    ITokenPuller puller;

    function bridge(address token, uint256 amount, address venue, bytes calldata order) external payable {
        puller.pullTokens(token, msg.sender, address(this), amount);
        (bool ok,) = venue.call{value: msg.value}(order); // want arbitrary-call
        require(ok);
    }
}

contract GasTank is Managed {
    mapping(address => uint256) prepaid;

    function prepay() external payable { prepaid[msg.sender] += msg.value; }

    function relay(address to, uint256 value, bytes calldata data) external {
        (bool ok,) = to.call{value: value}(data); // want arbitrary-call
        require(ok);
    }
}

contract BadgeDesk is Managed {
    IBadge badge;
    uint256 next;

    function join(address hook, bytes calldata data) external {
        badge.mint(msg.sender, next++);
        (bool ok,) = hook.call(data); // want arbitrary-call
        require(ok);
    }
}

contract SharedPot is Managed {
    using SafeERC20 for IERC20;

    IERC20 asset;
    mapping(address => uint256) parts;

    function join(uint256 amount) external {
        asset.safeTransferFrom(msg.sender, address(this), amount);
        parts[msg.sender] += amount;
    }

    function sellAll(IExchange exchange) external {
        asset.forceApprove(address(exchange), type(uint256).max); // want arbitrary-call
        exchange.trade(asset, asset.balanceOf(address(this)));
    }

    function sellAny(IExchange exchange, IERC20 token, uint256 amount) external {
        token.forceApprove(address(exchange), amount); // want arbitrary-call
        exchange.trade(token, amount);
    }

    function sellOwn(IExchange exchange, uint256 amount) external {
        parts[msg.sender] -= amount;
        asset.forceApprove(address(exchange), amount);
        exchange.trade(asset, amount);
    }
}
