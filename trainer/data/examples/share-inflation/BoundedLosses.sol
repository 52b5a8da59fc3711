// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "../price-manipulation/Markets.sol";
import {DepositChecks} from "missing/DepositChecks.sol";

abstract contract Redeemable is Shares {
    IToken asset;

    function pooled() public view returns (uint256) { return asset.balanceOf(address(this)); }

    function redeem(uint256 shares) external {
        uint256 amount = shares * pooled() / totalSupply;
        _burn(msg.sender, shares);
        asset.transfer(msg.sender, amount);
    }
}

contract SharesMustBeWorthThePayment is Redeemable {
    function deposit(uint256 amount) external {
        uint256 shares = totalSupply == 0 ? amount : amount * totalSupply / pooled();
        asset.transferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, shares);
        require(shares * pooled() / totalSupply >= amount * 9999 / 10000);
    }
}

contract SharesMustReachASetting is Redeemable {
    uint256 immutable fewest;

    constructor(uint8 decimals) { fewest = 10 ** decimals; }

    function deposit(uint256 amount) external {
        uint256 shares = totalSupply == 0 ? amount : amount * totalSupply / pooled();
        if (shares < fewest) revert();
        asset.transferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, shares);
    }
}

contract SharesMustStayUnderASetting is Redeemable {
    uint256 immutable most;

    constructor(uint256 cap) { most = cap; }

    function deposit(uint256 amount) external { // want share-inflation
        uint256 shares = totalSupply == 0 ? amount : amount * totalSupply / pooled();
        if (shares > most) revert();
        asset.transferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, shares);
    }
}

contract ChargesOnlyForWholeShares is Redeemable {
    function deposit(uint256 budget) external {
        uint256 shares = totalSupply == 0 ? budget : budget * totalSupply / pooled();
        uint256 cost = totalSupply == 0 ? budget : (shares * pooled() + totalSupply - 1) / totalSupply;
        asset.transferFrom(msg.sender, address(this), cost);
        _mint(msg.sender, shares);
    }
}

contract LimitCheckedByMissingBase is Redeemable, DepositChecks {
    function deposit(uint256 amount, uint256 minShares) external {
        uint256 shares = totalSupply == 0 ? amount : amount * totalSupply / pooled();
        asset.transferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, shares);
        _enforce(shares, minShares);
    }
}

contract FirstSharesMovedAway is Redeemable {
    function deposit(uint256 amount) external {
        bool isFirst = totalSupply == 0;
        _mint(msg.sender, totalSupply == 0 ? amount : amount * totalSupply / pooled());
        asset.transferFrom(msg.sender, address(this), amount);
        if (isFirst) {
            balanceOf[msg.sender] -= 1000;
            balanceOf[address(1)] += 1000;
        }
    }
}

contract SeededVault is Redeemable {
    constructor(IToken token) { asset = token; }

    function join(uint256 amount, address to) external {
        _mint(to, totalSupply == 0 ? amount : amount * totalSupply / pooled());
        asset.transferFrom(msg.sender, address(this), amount);
    }
}

contract SeededEtherVault is Shares {
    function stake(address to) external payable {
        _mint(to, totalSupply == 0 ? msg.value : msg.value * totalSupply / (address(this).balance - msg.value));
    }

    function leave(uint256 shares) external {
        uint256 amount = shares * address(this).balance / totalSupply;
        _burn(msg.sender, shares);
        payable(msg.sender).transfer(amount);
    }
}

contract EmptyVault is Redeemable {
    constructor(IToken token) { asset = token; }

    function join(uint256 amount, address to) external { // want share-inflation
        _mint(to, totalSupply == 0 ? amount : amount * totalSupply / pooled());
        asset.transferFrom(msg.sender, address(this), amount);
    }
}

contract VaultFactory {
    function createSeeded(IToken asset) external returns (SeededVault vault) {
        vault = new SeededVault(asset);
        asset.transferFrom(msg.sender, address(this), 1e9);
        asset.approve(address(vault), 1e9);
        vault.join(1e9, address(0xdead));
    }

    function createForEther() external payable returns (SeededEtherVault vault) {
        require(msg.value >= 1 gwei);
        vault = new SeededEtherVault();
        vault.stake{value: msg.value}(address(0xdead));
    }

    function createEmpty(IToken asset) external returns (EmptyVault) { return new EmptyVault(asset); }
}

contract OnlyListedDepositors is Redeemable, Managed {
    function deposit(uint256 amount) external onlyKeeper { // want share-inflation note
        _mint(msg.sender, totalSupply == 0 ? amount : amount * totalSupply / pooled());
        asset.transferFrom(msg.sender, address(this), amount);
    }
}

contract OverloadTakesALimit is Redeemable {
    function deposit(uint256 amount) public returns (uint256 shares) { // want share-inflation note
        shares = totalSupply == 0 ? amount : amount * totalSupply / pooled();
        asset.transferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, shares);
    }

    function deposit(uint256 amount, uint256 least) external { require(deposit(amount) >= least); }
}

contract OverloadTakesAReferrer is Redeemable {
    event Referred(uint256 code, uint256 shares);

    function deposit(uint256 amount) public returns (uint256 shares) { // want share-inflation
        shares = totalSupply == 0 ? amount : amount * totalSupply / pooled();
        asset.transferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, shares);
    }

    function deposit(uint256 amount, uint256 code) external { emit Referred(code, deposit(amount)); }
}

contract LargeDepositsWholeExits is Shares {
    IToken asset;

    function deposit(uint256 amount) external {
        require(amount >= 1e18);
        _mint(msg.sender, totalSupply == 0 ? amount : amount * totalSupply / asset.balanceOf(address(this)));
        asset.transferFrom(msg.sender, address(this), amount);
    }

    function exit() external {
        uint256 shares = balanceOf[msg.sender];
        uint256 amount = shares * asset.balanceOf(address(this)) / totalSupply;
        _burn(msg.sender, shares);
        asset.transfer(msg.sender, amount);
    }
}

contract LargeDepositsAnyExits is Redeemable {
    function deposit(uint256 amount) external { // want share-inflation
        require(amount >= 1e18);
        _mint(msg.sender, totalSupply == 0 ? amount : amount * totalSupply / pooled());
        asset.transferFrom(msg.sender, address(this), amount);
    }
}
