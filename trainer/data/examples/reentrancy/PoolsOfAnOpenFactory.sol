// SPDX-License-Identifier: MIT
pragma solidity ^0.8.17;

interface IToken {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract OpenPool {
    IToken public immutable cash;
    IToken public immutable goods;

    constructor(IToken quote, IToken base) {
        cash = quote;
        goods = base;
    }

    function costOf(uint256 wanted) public view returns (uint256) {
        return cash.balanceOf(address(this)) * wanted / (goods.balanceOf(address(this)) - wanted);
    }

    function buy(uint256 wanted, uint256 most) external { // want reentrancy
        uint256 cost = costOf(wanted);
        require(cost <= most, "price");
        goods.transfer(msg.sender, wanted);
        cash.transferFrom(msg.sender, address(this), cost);
    }
}

contract OpenVault {
    IToken public immutable asset;
    uint256 public supply;
    mapping(address => uint256) public shares;

    constructor(IToken token) {
        asset = token;
    }

    function enter(uint256 amount) external { // want reentrancy
        uint256 issued = supply == 0 ? amount : amount * supply / asset.balanceOf(address(this));
        shares[msg.sender] += issued;
        supply += issued;
        asset.transferFrom(msg.sender, address(this), amount);
    }

    function leave(uint256 count) external {
        uint256 due = count * asset.balanceOf(address(this)) / supply;
        shares[msg.sender] -= count;
        supply -= count;
        asset.transfer(msg.sender, due);
    }
}

contract OpenLocker {
    IToken public immutable asset;
    mapping(address => uint256) public locked;

    constructor(IToken token) {
        asset = token;
    }

    function lock(uint256 amount) external {
        asset.transferFrom(msg.sender, address(this), amount);
        locked[msg.sender] += amount;
    }

    function unlock(uint256 amount) external {
        locked[msg.sender] -= amount;
        asset.transfer(msg.sender, amount);
    }
}

contract CuratedLocker {
    IToken public immutable asset;
    mapping(address => uint256) public locked;

    constructor(IToken token) {
        asset = token;
    }

    function lock(uint256 amount) external {
        asset.transferFrom(msg.sender, address(this), amount);
        locked[msg.sender] += amount;
    }

    function unlock() external { // want reentrancy note
        asset.transfer(msg.sender, locked[msg.sender]);
        locked[msg.sender] = 0;
    }
}

contract Launcher {
    address private immutable curator = msg.sender;

    function newPool(IToken quote, IToken base) external returns (OpenPool) {
        return new OpenPool(quote, base);
    }

    function newVault(IToken token) external returns (OpenVault) {
        return new OpenVault(token);
    }

    function newLocker(IToken token) external returns (OpenLocker) {
        return new OpenLocker(token);
    }

    function newCuratedLocker(IToken token) external returns (CuratedLocker) {
        require(msg.sender == curator, "curator");
        return new CuratedLocker(token);
    }
}
