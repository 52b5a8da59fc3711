// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

interface Vault { function depositFor(address account, uint256 amount) external; }
interface Exchange { function swapExactTokensForTokens(uint256, uint256, address[] calldata, address, uint256) external; }

contract BareZap {
    using SafeERC20 for IERC20;

    function zap(IERC20 token, uint256 amount, address target, bytes calldata data) external {
        token.safeTransferFrom(msg.sender, address(this), amount);
        (bool ok,) = target.call(data); // want arbitrary-call
        require(ok);
    }

    function forward(IERC20 token, address from, address to, uint256 amount) external {
        token.safeTransferFrom(from, to, amount); // want arbitrary-call
    }
}

contract WrappingZap {
    using SafeERC20 for IERC20;

    IERC20 immutable wrapped;

    function zap(uint256 amount, address target, bytes calldata data) external {
        wrapped.safeTransferFrom(msg.sender, address(this), amount);
        (bool ok,) = target.call(data); // want arbitrary-call
        require(ok);
    }

    function zapOutside(address target, bytes calldata data) external {
        require(target != address(wrapped));
        (bool ok,) = target.call(data); // want arbitrary-call
        require(ok);
    }
}

contract VaultZap {
    using SafeERC20 for IERC20;

    IERC20 immutable token;
    Vault immutable vault;
    Exchange immutable exchange;

    function zap(uint256 amount, address target, bytes calldata data) external {
        token.safeTransferFrom(msg.sender, address(this), amount);
        (bool ok,) = target.call(data); // want arbitrary-call
        require(ok);
        vault.depositFor(msg.sender, amount);
    }

    function zapFrom(address from, uint256 amount) external {
        token.safeTransferFrom(from, address(this), amount); // want arbitrary-call
        vault.depositFor(msg.sender, amount);
    }

    function zapFor(address account, uint256 amount) external {
        token.safeTransferFrom(account, address(this), amount); // want arbitrary-call note
        vault.depositFor(account, amount);
    }

    function sellFor(address account, uint256 amount, address[] calldata path) external {
        token.safeTransferFrom(account, address(this), amount); // want arbitrary-call
        exchange.swapExactTokensForTokens(amount, 0, path, account, block.timestamp);
    }
}

contract OwnedAggregator {
    using SafeERC20 for IERC20;

    address owner;
    uint256 fee;

    function setFee(uint256 next) external {
        require(msg.sender == owner);
        fee = next;
    }

    function swap(IERC20 token, uint256 amount, address target, bytes calldata data) external {
        token.safeTransferFrom(msg.sender, owner, amount * fee / 1e4);
        (bool ok,) = target.call(data); // want arbitrary-call
        require(ok);
    }
}

contract Airdropper {
    using SafeERC20 for IERC20;

    address owner;
    uint256 fee;

    function setFee(uint256 next) external {
        require(msg.sender == owner);
        fee = next;
    }

    function drop(IERC20 token, address from, address[] calldata to, uint256 each) external payable {
        require(msg.value >= fee);
        for (uint256 i; i < to.length; i++) token.safeTransferFrom(from, to[i], each); // want arbitrary-call
    }
}
