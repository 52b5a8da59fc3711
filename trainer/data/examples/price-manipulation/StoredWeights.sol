// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "./Markets.sol";

contract WeightedFarm is Managed {
    IToken reward; IToken dollar; IPair pair; IRouter router;
    address[] path;
    uint256 rate;
    uint256 keptRate;
    uint256 public lastSeen;
    mapping(address => uint256) weight;
    mapping(address => uint256) since;
    mapping(address => uint256) owed;
    mapping(address => bool) member;

    function stake(uint256 amount) external { // want price-manipulation
        pair.transferFrom(msg.sender, address(this), amount);
        weight[msg.sender] += 2 * amount * dollar.balanceOf(address(pair)) / pair.totalSupply();
    }

    function claim() external {
        uint256 due = weight[msg.sender] * (block.timestamp - since[msg.sender]) / 365 days;
        since[msg.sender] = block.timestamp;
        reward.transfer(msg.sender, due);
    }

    function refresh() external { // want price-manipulation
        (uint256 reserve0, uint256 reserve1,) = pair.getReserves();
        rate = reserve1 * 1e18 / reserve0;
    }

    function refreshByKeeper() external onlyKeeper { // want price-manipulation note
        keptRate = router.getAmountsOut(1e18, path)[1];
    }

    function record() external {
        lastSeen = router.getAmountsOut(1e18, path)[1];
    }

    function collect() external {
        uint256 due = owed[msg.sender];
        owed[msg.sender] = 0;
        reward.mint(msg.sender, due * rate / 1e18);
        dollar.transfer(msg.sender, due * keptRate / 1e18);
    }

    function join() external { // want price-manipulation note
        require(router.getAmountsOut(reward.balanceOf(msg.sender), path)[1] >= 100e18);
        member[msg.sender] = true;
    }
}

contract TwoTokenVault is Shares {
    IToken base; IToken other; IStablePool stable; IConcentratedPool pool; IYieldVault inner;

    function holdings() internal view returns (uint256) {
        return base.balanceOf(address(this)) + stable.get_dy(1, 0, other.balanceOf(address(this)));
    }

    function deposit(uint256 amount) external { // want price-manipulation
        _mint(msg.sender, amount * (totalSupply + 1e6) / (holdings() + 1));
        base.transferFrom(msg.sender, address(this), amount);
    }

    function redeem(uint256 shares) external { // want price-manipulation
        uint256 amount = shares * holdings() / totalSupply;
        _burn(msg.sender, shares);
        base.transfer(msg.sender, amount);
    }

    function depositOther(uint256 amount, uint256 least) external { // want price-manipulation
        (uint160 root,,,,,,) = pool.slot0();
        uint256 shares = amount * (uint256(root) ** 2 >> 192);
        require(shares >= least);
        other.transferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, shares);
    }
}

contract Wrapper is Shares {
    IToken asset; IYieldVault inner;

    function redeem(uint256 shares) external {
        uint256 amount = inner.convertToAssets(shares);
        _burn(msg.sender, shares);
        inner.redeem(shares, address(this), address(this));
        asset.transfer(msg.sender, amount);
    }

    function totalAssets() external view returns (uint256) {
        return inner.balanceOf(address(this)) * inner.pricePerShare() / 1e18;
    }
}
