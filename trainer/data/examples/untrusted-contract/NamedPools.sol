// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

interface Pool {
    function token0() external view returns (address);
    function asset() external view returns (address);
    function price() external view returns (uint256);
    function earned(address) external view returns (uint256);
    function withdrawFor(address, uint256) external returns (uint256);
    function migrateWithdraw(address, uint256) external;
    function burn(address, uint256) external;
}
interface Minter { function mint(address, uint256) external; }
interface Registry { function isPool(address) external view returns (bool); function check(address) external; }
interface Exchange { function trade(address, uint256) external; }

contract Farm {
    using SafeERC20 for IERC20;

    IERC20 reward;
    Minter shares;
    Registry registry;
    Exchange exchange;
    mapping(address => uint256) staked;

    function stake(uint256 amount) external {
        reward.safeTransferFrom(msg.sender, address(this), amount);
        staked[msg.sender] += amount;
    }

    function unstake(uint256 amount) external {
        staked[msg.sender] -= amount;
        reward.safeTransfer(msg.sender, amount);
    }

    function migrate(Pool old, uint256 amount) external {
        old.migrateWithdraw(msg.sender, amount); // want untrusted-contract
        staked[msg.sender] += amount;
    }

    function migrateListed(Pool old, uint256 amount) external {
        require(registry.isPool(address(old)));
        old.migrateWithdraw(msg.sender, amount);
        staked[msg.sender] += amount;
    }

    function migrateVetted(Pool old, uint256 amount) external {
        registry.check(address(old));
        old.migrateWithdraw(msg.sender, amount);
        staked[msg.sender] += amount;
    }

    function roll(Pool old, uint256 amount) external {
        staked[msg.sender] += old.withdrawFor(msg.sender, amount); // want untrusted-contract
    }

    function rollAndPay(Pool old, uint256 amount) external {
        uint256 freed = old.withdrawFor(msg.sender, amount);
        reward.safeTransferFrom(msg.sender, address(this), freed);
        staked[msg.sender] += freed;
    }

    function harvest(Pool[] calldata pools) external {
        uint256 total;
        for (uint256 i; i < pools.length; i++) total += pools[i].earned(msg.sender); // want untrusted-contract
        reward.safeTransfer(msg.sender, total);
    }

    function harvestVetted(Pool pool) external {
        registry.check(address(pool));
        reward.safeTransfer(msg.sender, pool.earned(msg.sender));
    }

    function redeem(Pool note, uint256 amount) external {
        note.burn(msg.sender, amount);
        IERC20(note.asset()).safeTransfer(msg.sender, amount); // want untrusted-contract
    }

    function redeemFixed(Pool note, uint256 amount) external {
        note.burn(msg.sender, amount); // want untrusted-contract
        reward.safeTransfer(msg.sender, amount);
    }

    function buy(bytes calldata order) external payable {
        (Pool feed, address to) = abi.decode(order, (Pool, address));
        shares.mint(to, msg.value * feed.price()); // want untrusted-contract
    }

    function buyWithToken(Pool feed, uint256 amount) external {
        reward.safeTransferFrom(msg.sender, address(this), amount);
        shares.mint(msg.sender, amount * feed.price()); // want untrusted-contract
    }

    function tradeThenPay(IERC20 sold, uint256 amount) external {
        sold.safeTransferFrom(msg.sender, address(this), amount);
        exchange.trade(address(sold), amount);
        reward.safeTransfer(msg.sender, amount);
    }

    function mintVetted(IERC20 asset, uint256 amount) external {
        registry.check(address(asset));
        asset.safeTransferFrom(msg.sender, address(this), amount);
        shares.mint(msg.sender, amount);
    }
}

interface Directory {
    function ownerOf(uint256) external view returns (address);
    function handOver(uint256 project, address from, address to) external;
    function repayFor(address, uint256) external;
}

contract Projects {
    using SafeERC20 for IERC20;

    Directory directory;
    Exchange exchange;
    Minter shares;
    IERC20 stable;
    mapping(address => mapping(uint256 => uint256)) rates;

    function move(uint256 project, Pool next) external {
        require(directory.ownerOf(project) == msg.sender);
        next.migrateWithdraw(address(this), project);
        directory.handOver(project, msg.sender, address(next));
    }

    function repayThrough(IERC20 sold, uint256 amount) external {
        sold.safeTransferFrom(msg.sender, address(this), amount);
        exchange.trade(address(sold), amount);
        directory.repayFor(msg.sender, amount);
    }

    function mintAtRate(Pool pool, uint256 season) external {
        shares.mint(msg.sender, pool.earned(msg.sender) * rates[address(pool)][season]);
    }
}
