// SPDX-License-Identifier: MIT
// A cast sets what the caller gives up, and the uncut amount what they get.
pragma solidity ^0.8.24;

interface IAsset {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function mint(address to, uint256 amount) external;
}

interface IGateway {
    function send(address to, uint256 amount, uint32 chain) external;
    function quote(uint128 amount) external view returns (uint256);
    function swap(uint128 amountIn, uint160 limit) external returns (uint256);
}

contract PackedSavings {
    IAsset public asset;
    uint256 public unit = 1e6;
    mapping(address => uint112) public saved;
    mapping(address => bool) public trusted;

    function redeem(uint256 assets) external {
        saved[msg.sender] -= uint112(assets); // want integer-overflow
        asset.transfer(msg.sender, assets);
    }

    function redeemUnits(uint256 count, uint256 size) external {
        require(count < 2 ** 96);
        uint256 assets = count * size;
        saved[msg.sender] -= uint112(assets); // want integer-overflow
        asset.transfer(msg.sender, assets);
    }

    function redeemWithTip(uint256 assets, uint256 tip) external {
        require(assets <= type(uint112).max);
        uint256 total = assets + tip;
        saved[msg.sender] -= uint112(total); // want integer-overflow
        payable(msg.sender).transfer(total);
    }

    function redeemAsShares(uint256 assets) external {
        if (!trusted[msg.sender]) require(assets <= type(uint112).max);
        saved[msg.sender] -= uint112(assets); // want integer-overflow
        asset.mint(msg.sender, assets);
    }

    function redeemBounded(uint256 assets) external {
        require(assets <= type(uint112).max);
        saved[msg.sender] -= uint112(assets);
        asset.transfer(msg.sender, assets);
    }

    function redeemCovered(uint256 assets) external {
        require(assets <= saved[msg.sender]);
        saved[msg.sender] -= uint112(assets);
        asset.transfer(msg.sender, assets);
    }

    function save(uint256 assets) external {
        asset.transferFrom(msg.sender, address(this), assets);
        saved[msg.sender] += uint112(assets);
    }
}

contract Presale {
    IAsset public asset;
    IGateway public gateway;
    mapping(address => uint256) public bought;
    mapping(address => uint64) public locked;

    function buy(uint256 amount) external {
        asset.transferFrom(msg.sender, address(this), uint160(amount)); // want integer-overflow
        bought[msg.sender] += amount;
    }

    function buyAtQuote(uint256 amount) external payable {
        require(msg.value >= uint128(amount) / 1000); // want integer-overflow
        asset.mint(msg.sender, amount);
    }

    function bridge(uint256 amount, uint32 chain) external {
        asset.transferFrom(msg.sender, address(this), uint96(amount)); // want integer-overflow
        gateway.send(msg.sender, amount, chain);
    }

    function lock(uint256 amount) external {
        asset.transferFrom(msg.sender, address(this), amount);
        locked[msg.sender] += uint64(amount); // want integer-overflow
    }

    function buyCut(uint256 amount) external {
        uint128 cut = uint128(amount);
        asset.transferFrom(msg.sender, address(this), cut);
        bought[msg.sender] += cut;
    }

    function trade(uint256 amount, uint256 limit) external returns (uint256) {
        asset.transferFrom(msg.sender, address(this), amount);
        return gateway.swap(
            uint128(amount),
            uint160(limit)
        );
    }

    function forward(uint256 amount, uint256 chain) external {
        bought[msg.sender] -= amount;
        gateway.send(msg.sender, amount, uint32(chain));
    }
}

library Pack {
    function u96(uint256 n) internal pure returns (uint96) {
        return uint96(n); // want integer-overflow
    }

    function checked96(uint256 n) internal pure returns (uint96) {
        require(n >> 96 == 0);
        return uint96(n);
    }
}

contract Vouchers {
    IAsset public asset;
    mapping(address => uint96) public credit;

    function cash(uint256 amount) external {
        credit[msg.sender] -= Pack.u96(amount);
        asset.transfer(msg.sender, amount);
    }

    function cashChecked(uint256 amount) external {
        credit[msg.sender] -= Pack.checked96(amount);
        asset.transfer(msg.sender, amount);
    }
}

contract Allowances {
    IAsset public asset;
    mapping(address => uint128) public limit;
    mapping(address => uint120) public spent;
    uint128 public budget;

    function take(uint256 amount, bool exact) external {
        if (exact) require(amount < 2 ** 128);
        limit[msg.sender] -= uint128(amount); // want integer-overflow
        payable(msg.sender).transfer(amount);
    }

    function takeFromBudget(address to, uint256 amount) external {
        budget -= uint128(amount); // want integer-overflow
        asset.transfer(to, amount);
    }

    function takeWithinLimit(uint256 amount) external {
        require(uint128(amount) <= limit[msg.sender]); // want integer-overflow
        asset.transfer(msg.sender, amount);
    }

    function takeAndCount(uint256 amount) external {
        spent[msg.sender] += uint120(amount); // want integer-overflow
        require(spent[msg.sender] <= 1e21);
        asset.transfer(msg.sender, amount);
    }
}
