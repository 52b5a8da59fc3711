// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

interface Vault {
    function asset() external view returns (address);
    function factory() external view returns (address);
    function deposit(uint256, address) external returns (uint256);
    function redeem(uint256, address, address) external returns (uint256);
    function supplied(address) external view returns (uint256);
    function collectFees() external returns (uint256);
}
interface Core {
    function creditFor(address, uint256) external;
    function marketsOf(address) external view returns (Vault[] memory);
}
interface Pair { function mint(address) external returns (uint256); }
interface Factory { function getPair(address, address) external view returns (address); }
interface Router {
    function swapExactTokensForTokens(uint256, uint256, address[] calldata, address, uint256) external returns (uint256[] memory);
}

contract VaultRouter {
    using SafeERC20 for IERC20;

    Factory factory;

    function deposit(Vault vault, uint256 amount) external {
        IERC20 asset = IERC20(vault.asset());
        asset.safeTransferFrom(msg.sender, address(this), amount);
        asset.approve(address(vault), amount);
        vault.deposit(amount, msg.sender);
    }

    function redeem(Vault vault, uint256 shares) external {
        uint256 assets = vault.redeem(shares, address(this), msg.sender);
        IERC20(vault.asset()).safeTransfer(msg.sender, assets);
    }

    function addLiquidity(IERC20 a, IERC20 b, uint256 amountA, uint256 amountB) external {
        address pair = factory.getPair(address(a), address(b));
        a.safeTransferFrom(msg.sender, pair, amountA);
        b.safeTransferFrom(msg.sender, pair, amountB);
        Pair(pair).mint(msg.sender);
    }
}

contract Migrator {
    struct Position { Vault market; uint256 amount; }

    Core core;
    address factory;

    function migrate(Core old, address to) external {
        Vault[] memory markets = old.marketsOf(msg.sender);
        Position[] memory positions = new Position[](markets.length);
        for (uint256 i; i < markets.length; i++) {
            positions[i] = Position(markets[i], markets[i].supplied(msg.sender)); // want untrusted-contract
        }
        for (uint256 i; i < positions.length; i++) core.creditFor(to, positions[i].amount);
    }

    function migrateOne(Vault vault) external {
        require(vault.factory() == factory);
        core.creditFor(msg.sender, vault.supplied(msg.sender)); // want untrusted-contract
    }
}

contract Savings {
    using SafeERC20 for IERC20;

    IERC20 cash;
    Router router;
    address treasury;
    mapping(address => uint256) saved;

    function withdraw(uint256 amount) external {
        saved[msg.sender] -= amount;
        cash.safeTransfer(msg.sender, amount);
    }

    function saveAlong(address[] calldata path, uint256 amount) external {
        IERC20(path[0]).safeTransferFrom(msg.sender, address(this), amount); // want untrusted-contract
        IERC20(path[0]).approve(address(router), amount);
        uint256[] memory got = router.swapExactTokensForTokens(amount, 1, path, address(this), block.timestamp);
        saved[msg.sender] += got[got.length - 1];
    }

    function saveAlongChecked(address[] calldata path, uint256 amount) external {
        require(path[path.length - 1] == address(cash));
        IERC20(path[0]).safeTransferFrom(msg.sender, address(this), amount);
        IERC20(path[0]).approve(address(router), amount);
        uint256[] memory got = router.swapExactTokensForTokens(amount, 1, path, address(this), block.timestamp);
        saved[msg.sender] += got[got.length - 1];
    }

    function saveThrough(Router exchange, address[] calldata path, uint256 amount) external {
        require(path[path.length - 1] == address(cash));
        uint256[] memory got = exchange.swapExactTokensForTokens(amount, 1, path, address(this), block.timestamp); // want untrusted-contract
        saved[msg.sender] += got[got.length - 1];
    }

    function saveShares(Vault vault, uint256 shares) external {
        require(vault.asset() == address(cash));
        IERC20(address(vault)).safeTransferFrom(msg.sender, address(this), shares);
        saved[msg.sender] += vault.redeem(shares, address(this), address(this)); // want untrusted-contract
    }

    function saveSharesMeasured(Vault vault, uint256 shares) external {
        uint256 had = cash.balanceOf(address(this));
        uint256 got = vault.redeem(shares, address(this), msg.sender);
        require(cash.balanceOf(address(this)) >= had + got);
        saved[msg.sender] += got;
    }

    function exit(Vault vault, uint256 shares) external {
        uint256 assets = vault.redeem(shares, address(this), msg.sender); // want untrusted-contract
        IERC20(vault.asset()).safeTransfer(msg.sender, assets);
    }

    function sweepFees(Vault vault) external {
        cash.safeTransfer(treasury, vault.collectFees()); // want untrusted-contract
    }
}

contract Rebates {
    IERC20 reward;

    function onTrade(address trader, uint256 volume) external {
        require(Vault(msg.sender).factory() == address(this)); // want untrusted-contract
        reward.transfer(trader, volume / 100);
    }
}
