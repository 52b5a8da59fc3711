// SPDX-License-Identifier: MIT
// A reward for each share outgrows a packed accumulator when one user holds a few units, beside twins with room or a least stake.
pragma solidity ^0.8.24;

interface IERC20 {
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address who) external view returns (uint256);
    function totalSupply() external view returns (uint256);
}

contract PackedRewards {
    struct Pool { uint128 perShare; uint64 updated; uint64 weight; }

    address public immutable admin = msg.sender;
    IERC20 public stake;
    IERC20 public reward;
    Pool public pool;
    uint96 public index;
    uint128 public coarse;
    uint192 public roomy;
    uint256 public staked;
    uint256 public seen;
    uint256 public rate;
    uint256 public fixedUnits;

    function configure(uint256 newRate, uint256 units) external {
        require(msg.sender == admin);
        (rate, fixedUnits) = (newRate, units);
    }

    function deposit(uint256 amount) external {
        require(stake.transferFrom(msg.sender, address(this), amount));
        staked += amount;
    }

    function harvest() external {
        uint256 held = reward.balanceOf(address(this));
        if (staked > 0) pool.perShare += uint128((held - seen) * 1e18 / staked); // want integer-overflow
        seen = held;
    }

    function accrue() external {
        uint256 supply = stake.totalSupply();
        uint256 earned = (block.timestamp - pool.updated) * rate;
        if (supply != 0) index = uint96(index + earned * 1e18 / supply); // want integer-overflow
        pool.updated = uint64(block.timestamp);
    }

    function donate(uint256 amount) external {
        require(reward.transferFrom(msg.sender, address(this), amount));
        pool.perShare += uint128(amount * 1e27 / staked); // want integer-overflow
    }

    function spread() external {
        uint256 shares = stake.balanceOf(address(this));
        if (shares == 0) return;
        pool.perShare = uint128(pool.perShare + rate * (block.timestamp - pool.updated) * 1e20 / shares); // want integer-overflow
        pool.updated = uint64(block.timestamp);
    }

    function harvestAboveLeastStake() external {
        uint256 held = reward.balanceOf(address(this));
        if (staked >= 1e18) pool.perShare += uint128((held - seen) * 1e18 / staked);
        seen = held;
    }

    function harvestCoarsely() external {
        uint256 held = reward.balanceOf(address(this));
        if (staked > 0) coarse += uint128((held - seen) * 1e12 / staked);
        seen = held;
    }

    function harvestWithRoom() external {
        uint256 held = reward.balanceOf(address(this));
        if (staked > 0) roomy += uint192((held - seen) * 1e18 / staked);
        seen = held;
    }

    function harvestWithVirtualShares() external {
        uint256 held = reward.balanceOf(address(this));
        pool.perShare += uint128((held - seen) * 1e18 / (staked + 1e18));
        seen = held;
    }

    function harvestOverFixedUnits() external {
        uint256 held = reward.balanceOf(address(this));
        pool.perShare += uint128((held - seen) * 1e18 / fixedUnits);
        seen = held;
    }

    function harvestChecked() external {
        uint256 gain = (reward.balanceOf(address(this)) - seen) * 1e18 / staked;
        require(gain <= type(uint128).max);
        pool.perShare += uint128(gain);
    }
}
