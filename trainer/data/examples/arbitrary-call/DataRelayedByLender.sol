// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

interface Lender { function flashLoan(address receiver, uint256 amount, bytes calldata data) external; }

contract OpenLeverage {
    using SafeERC20 for IERC20;

    Lender lender;
    IERC20 token;

    function open(uint256 amount, address target, bytes calldata route) external {
        token.safeTransferFrom(msg.sender, address(this), amount);
        lender.flashLoan(address(this), amount * 3, abi.encode(target, route));
    }

    function onFlashLoan(address initiator, bytes calldata data) external {
        require(msg.sender == address(lender) && initiator == address(this));
        (address target, bytes memory swap) = abi.decode(data, (address, bytes));
        (bool ok,) = target.call(swap); // want arbitrary-call
        require(ok);
    }
}

contract OwnLeverage {
    using SafeERC20 for IERC20;

    Lender lender;
    IERC20 token;
    address owner;

    function open(uint256 amount, bytes calldata route) external {
        require(msg.sender == owner);
        token.safeTransferFrom(msg.sender, address(this), amount);
        lender.flashLoan(address(this), amount * 3, route);
    }

    function onFlashLoan(address initiator, bytes calldata data) external {
        require(msg.sender == address(lender) && initiator == address(this));
        (address target, bytes memory swap) = abi.decode(data, (address, bytes));
        (bool ok,) = target.call(swap);
        require(ok);
    }
}
