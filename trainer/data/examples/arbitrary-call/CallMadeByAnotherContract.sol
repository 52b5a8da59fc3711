// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

interface ITreasuryVault {
    function execute(address target, bytes calldata data) external returns (bytes memory);
    function allow(IERC20 token, address spender, uint256 amount) external;
}

contract TreasuryVault is ITreasuryVault {
    using SafeERC20 for IERC20;

    address manager;
    IERC20 asset;
    mapping(address => uint256) shares;

    function deposit(uint256 amount) external {
        asset.safeTransferFrom(msg.sender, address(this), amount);
        shares[msg.sender] += amount;
    }

    function execute(address target, bytes calldata data) external returns (bytes memory result) {
        require(msg.sender == manager);
        bool ok;
        (ok, result) = target.call(data);
        require(ok);
    }

    function allow(IERC20 token, address spender, uint256 amount) external {
        require(msg.sender == manager);
        token.forceApprove(spender, amount);
    }
}

contract TreasuryManager {
    ITreasuryVault vault;
    address owner;
    mapping(address => mapping(bytes4 => bool)) listed;

    function list(address target, bytes4 method) external {
        require(msg.sender == owner);
        listed[target][method] = true;
    }

    function rebalance(address venue, bytes calldata order) external {
        vault.execute(venue, order); // want arbitrary-call
    }

    function rebalanceListed(address venue, bytes calldata order) external {
        require(listed[venue][bytes4(order)]);
        vault.execute(venue, order);
    }

    function rebalanceByOwner(address venue, bytes calldata order) external {
        require(msg.sender == owner);
        vault.execute(venue, order);
    }

    function harvest(address farm) external {
        vault.execute(farm, abi.encodeWithSignature("getReward()"));
    }
}

contract EmptyExecutor {
    address immutable router = msg.sender;

    function execute(address target, bytes calldata data) external {
        require(msg.sender == router);
        (bool ok,) = target.call(data);
        require(ok);
    }
}

contract RouterWithExecutor {
    using SafeERC20 for IERC20;

    EmptyExecutor immutable executor = new EmptyExecutor();

    function swap(IERC20 token, uint256 amount, address venue, bytes calldata order) external {
        token.safeTransferFrom(msg.sender, address(executor), amount);
        executor.execute(venue, order);
    }
}
