// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

interface IPoolStrategy {
    function afterExit(address account, uint256 shares) external;
}

interface IBorrower {
    function useLoan(bytes calldata data) external;
}

contract StrategyPools {
    using SafeERC20 for IERC20;

    struct Pool {
        IERC20 asset;
        IPoolStrategy strategy;
        uint256 reserve;
        uint256 shares;
    }

    mapping(bytes32 => Pool) public pools;
    mapping(bytes32 => mapping(address => uint256)) public sharesOf;

    function open(IERC20 asset, IPoolStrategy strategy, uint256 amount) external returns (bytes32 key) {
        key = keccak256(abi.encode(asset, strategy));
        require(pools[key].shares == 0, "open");
        pools[key] = Pool(asset, strategy, amount, amount);
        sharesOf[key][msg.sender] = amount;
        asset.safeTransferFrom(msg.sender, address(this), amount);
    }

    function exit(bytes32 key, uint256 shares) external { // want reentrancy
        Pool storage pool = pools[key];
        uint256 reserve = pool.reserve;
        uint256 due = reserve * shares / pool.shares;
        sharesOf[key][msg.sender] -= shares;
        pool.shares -= shares;
        pool.strategy.afterExit(msg.sender, shares);
        pool.reserve = reserve - due;
        pool.asset.safeTransfer(msg.sender, due);
    }
}

contract IndexWithFlashLoans {
    using SafeERC20 for IERC20;

    IERC20[] public components;
    mapping(address => uint256) public balanceOf;
    uint256 public totalSupply;

    constructor(IERC20[] memory tokens) {
        components = tokens;
    }

    function wrap(uint256 amount) external {
        balanceOf[msg.sender] += amount;
        totalSupply += amount;
        for (uint256 i; i < components.length; i++) {
            components[i].safeTransferFrom(msg.sender, address(this), amount);
        }
    }

    function lend(address borrower, address token, uint256 amount, bytes calldata data) external { // want reentrancy
        uint256 held = IERC20(token).balanceOf(address(this));
        IERC20(token).safeTransfer(borrower, amount);
        IBorrower(borrower).useLoan(data);
        require(IERC20(token).balanceOf(address(this)) >= held, "not repaid");
    }
}

contract DepositsIntoASafe {
    address public immutable safe;
    mapping(address => mapping(IERC20 => uint256)) public credit;
    bool private taking;

    constructor(address funds) {
        safe = funds;
    }

    function deposit(IERC20 token, uint256 amount) external {
        require(!taking, "taking");
        taking = true;
        uint256 held = token.balanceOf(safe);
        token.transferFrom(msg.sender, safe, amount);
        credit[msg.sender][token] += token.balanceOf(safe) - held;
        taking = false;
    }
}
