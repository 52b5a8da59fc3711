// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

import {IPositionBook} from "../missing/IPositionBook.sol";

interface IToken {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IDirectory {
    function poolOf(IToken first, IToken second) external view returns (TwoTokenPool);
}

interface ILender {
    function borrow(uint256 id, uint256 amount) external;
}

contract TwoTokenPool {
    IToken private first;
    IToken private second;
    uint256 private firstHeld;
    uint256 private secondHeld;
    mapping(address => uint256) public units;

    function getReserves() external view returns (uint256, uint256) {
        return (firstHeld, secondHeld);
    }

    function mint(address to) external {
        uint256 firstNow = first.balanceOf(address(this));
        units[to] += firstNow - firstHeld;
        (firstHeld, secondHeld) = (firstNow, second.balanceOf(address(this)));
    }
}

contract LiquidityRouter {
    IDirectory private immutable directory;

    constructor(IDirectory directory_) {
        directory = directory_;
    }

    function provide(IToken first, IToken second, uint256 amount, uint256 most, address to) external {
        TwoTokenPool pool = directory.poolOf(first, second);
        (uint256 firstHeld, uint256 secondHeld) = pool.getReserves();
        uint256 matching = amount * secondHeld / firstHeld;
        require(matching <= most);
        first.transferFrom(msg.sender, address(pool), amount);
        second.transferFrom(msg.sender, address(pool), matching);
        pool.mint(to);
    }
}

contract LeverageHelper {
    IPositionBook private immutable book;
    IToken private immutable coin;

    constructor(IPositionBook book_, IToken coin_) {
        (book, coin) = (book_, coin_);
    }

    function lever(uint256 id, uint256 amount) external {
        require(book.ownerOf(id) == msg.sender);
        ILender(msg.sender).borrow(id, amount);
        coin.transfer(book.poolOfPosition(id), amount);
    }
}
