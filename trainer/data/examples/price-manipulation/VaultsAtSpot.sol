// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "./Markets.sol";

interface IRangeManager {
    function getTotalAmounts() external view returns (uint256, uint256);
    function totalSupply() external view returns (uint256);
}

interface ISpotPair {
    function getSpotPrice() external view returns (uint256);
}

contract StableVault is Shares {
    IStablePool pool; IToken poolShares; IToken dollar;

    function totalAssets() internal view returns (uint256) {
        return dollar.balanceOf(address(this)) + pool.calc_withdraw_one_coin(poolShares.balanceOf(address(this)), 0);
    }

    function deposit(uint256 amount, uint256 least) external { // want price-manipulation
        uint256 shares = amount * totalSupply / totalAssets();
        require(shares >= least);
        dollar.transferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, shares);
    }

    function withdraw(uint256 shares) external { // want price-manipulation
        uint256 due = shares * totalAssets() / totalSupply;
        _burn(msg.sender, shares);
        uint256 idle = dollar.balanceOf(address(this));
        if (due > idle) pool.remove_liquidity_one_coin(due - idle, 0, 0);
        dollar.transfer(msg.sender, due);
    }
}

contract RangeLender {
    IRangeManager range; IFeed feed0; IFeed feed1; IToken dollar;
    mapping(address => uint256) collateral;
    mapping(address => uint256) debt;

    function borrow(uint256 amount) external { // want price-manipulation
        (uint256 amount0, uint256 amount1) = range.getTotalAmounts();
        uint256 worth = amount0 * uint256(feed0.latestAnswer()) + amount1 * uint256(feed1.latestAnswer());
        debt[msg.sender] += amount;
        require(debt[msg.sender] * 2 <= collateral[msg.sender] * worth / range.totalSupply());
        dollar.transfer(msg.sender, amount);
    }
}

contract HealthLender {
    IPair pair; IToken dollar; IToken token;
    mapping(address => uint256) collateral;
    mapping(address => uint256) debt;

    function worth(uint256 amount) internal view returns (uint256) {
        (uint256 tokens, uint256 dollars,) = pair.getReserves();
        return amount * dollars / tokens;
    }

    function health(address account) internal view returns (uint256) {
        return debt[account] == 0 ? type(uint256).max : worth(collateral[account]) * 1e18 / debt[account];
    }

    function borrow(uint256 amount) external { // want price-manipulation
        debt[msg.sender] += amount;
        if (health(msg.sender) < 1.5e18) revert();
        dollar.transfer(msg.sender, amount);
    }

    function borrowAgainst(uint256 pledged, uint256 amount) external { // want price-manipulation
        require(amount <= worth(pledged) * 70 / 100);
        token.transferFrom(msg.sender, address(this), pledged);
        collateral[msg.sender] += pledged;
        debt[msg.sender] += amount;
        dollar.transfer(msg.sender, amount);
    }

    function mintAgainst(uint256 amount) external { // want price-manipulation
        uint256 limit = worth(collateral[msg.sender]) / 2;
        uint256 free = limit > debt[msg.sender] ? limit - debt[msg.sender] : 0;
        require(free >= amount);
        debt[msg.sender] += amount;
        dollar.mint(msg.sender, amount);
    }

    function liquidate(address account) external { // want price-manipulation
        require(health(account) < 1e18);
        dollar.transferFrom(msg.sender, address(this), debt[account]);
        token.transfer(msg.sender, collateral[account]);
        debt[account] = 0;
        collateral[account] = 0;
    }
}

contract SpotMinter {
    ISpotPair pair; IToken token; IToken dollar;

    function mint(uint256 amount) external { // want price-manipulation
        token.transferFrom(msg.sender, address(this), amount);
        dollar.mint(msg.sender, amount * pair.getSpotPrice() / 1e18);
    }
}

contract MembersClub {
    IPair pair; IToken token;
    mapping(address => uint256) staked;
    mapping(address => bool) member;

    function worth(uint256 amount) internal view returns (uint256) {
        (uint256 tokens, uint256 dollars,) = pair.getReserves();
        return amount * dollars / tokens;
    }

    function join() external { // want price-manipulation note
        require(worth(token.balanceOf(msg.sender)) >= 100e18);
        member[msg.sender] = true;
    }

    function stake(uint256 amount) external { // want price-manipulation note
        require(worth(amount) >= 100e18);
        token.transferFrom(msg.sender, address(this), amount);
        staked[msg.sender] += amount;
    }
}

contract TickVault is Shares {
    IConcentratedPool pool; IToken base; IToken quote;
    uint32[] ages;

    function priceAt(int256 tick) internal pure returns (uint256 price) {
        price = tick & 1 != 0 ? 1.0001e18 : 1e18;
        if (tick & 2 != 0) price = price * 1.0002e18 / 1e18;
        if (tick & 4 != 0) price = price * 1.0004e18 / 1e18;
    }

    function spot() internal view returns (uint256) {
        (, int24 tick,,,,,) = pool.slot0();
        return priceAt(tick);
    }

    function enter(uint256 amount) internal {
        uint256 worth = base.balanceOf(address(this)) * spot() / 1e18 + quote.balanceOf(address(this));
        quote.transferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, amount * totalSupply / worth);
    }

    function deposit(uint256 amount) external { enter(amount); } // want price-manipulation

    function depositWhenCalm(uint256 amount) external {
        (int56[] memory sums,) = pool.observe(ages);
        require(spot() < priceAt((sums[1] - sums[0]) / 1800) * 101 / 100);
        enter(amount);
    }
}
