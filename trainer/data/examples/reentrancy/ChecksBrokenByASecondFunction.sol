// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IToken {
    function balanceOf(address who) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface ICollection {
    function transferFrom(address from, address to, uint256 id) external;
    function safeTransferFrom(address from, address to, uint256 id) external;
}

contract MarginAccount {
    IToken public immutable dollar;
    mapping(address => uint256) public margin;
    mapping(address => uint256) public loan;

    constructor(IToken dollar_) {
        dollar = dollar_;
    }

    function post() external payable {
        margin[msg.sender] += msg.value;
    }

    function draw(uint256 amount) external {
        require(loan[msg.sender] + amount <= margin[msg.sender] / 2, "margin");
        loan[msg.sender] += amount;
        dollar.transfer(msg.sender, amount);
    }

    function reduce(uint256 amount) external { // want reentrancy
        require(loan[msg.sender] <= (margin[msg.sender] - amount) / 2, "margin");
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok);
        margin[msg.sender] -= amount;
    }

    function reduceOnceRepaid(address to, uint256 amount) external { // want reentrancy
        require(loan[msg.sender] == 0, "in debt");
        (bool ok, ) = to.call{value: amount}("");
        require(ok);
        margin[msg.sender] -= amount;
    }

    function reduceThenCheck(uint256 amount) external {
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok);
        margin[msg.sender] -= amount;
        require(loan[msg.sender] <= margin[msg.sender] / 2, "margin");
    }

    function reduceFirst(uint256 amount) external {
        margin[msg.sender] -= amount;
        require(loan[msg.sender] <= margin[msg.sender] / 2, "margin");
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok);
    }
}

contract Pawnshop {
    ICollection public immutable items;
    IToken public immutable cash;
    mapping(uint256 => address) public pawnedBy;
    mapping(address => uint256) public pawned;
    mapping(address => uint256) public advance;

    constructor(ICollection items_, IToken cash_) {
        (items, cash) = (items_, cash_);
    }

    function pawn(uint256 id) external {
        pawnedBy[id] = msg.sender;
        pawned[msg.sender] += 1;
        items.transferFrom(msg.sender, address(this), id);
    }

    function takeAdvance(uint256 amount) external {
        advance[msg.sender] += amount;
        require(advance[msg.sender] <= pawned[msg.sender] * 1 ether, "too much");
        cash.transfer(msg.sender, amount);
    }

    function reclaim(uint256 id) external { // want reentrancy
        require(pawnedBy[id] == msg.sender, "not yours");
        require(advance[msg.sender] + 1 ether <= pawned[msg.sender] * 1 ether, "repay first");
        delete pawnedBy[id];
        items.safeTransferFrom(address(this), msg.sender, id);
        pawned[msg.sender] -= 1;
    }

    function forfeit(address customer, uint256 id) external { // want reentrancy
        require(pawnedBy[id] == customer && advance[customer] > pawned[customer] * 1 ether, "covered");
        delete pawnedBy[id];
        pawned[customer] -= 1;
        cash.transferFrom(msg.sender, address(this), advance[customer]);
        items.safeTransferFrom(address(this), msg.sender, id);
        advance[customer] = 0;
    }
}

contract TimeDeposits {
    struct Deposit {
        address holder;
        uint256 amount;
        bool closed;
    }

    uint256 private constant FEE = 0.01 ether;
    uint256 public count;
    mapping(uint256 => Deposit) public deposits;

    function open() external payable {
        deposits[++count] = Deposit(msg.sender, msg.value, false);
    }

    function close(uint256 id) external {
        Deposit storage deposit = deposits[id];
        require(deposit.holder == msg.sender && !deposit.closed, "not open");
        deposit.closed = true;
        payable(msg.sender).transfer(deposit.amount);
    }

    function divide(uint256 id, uint256 part) external payable { // want reentrancy
        Deposit storage deposit = deposits[id];
        require(deposit.holder == msg.sender && !deposit.closed, "not open");
        giveChange();
        deposit.amount -= part;
        deposits[++count] = Deposit(msg.sender, part, false);
    }

    function takePart(uint256 id, uint256 part) external { // want reentrancy
        Deposit storage deposit = deposits[id];
        require(deposit.holder == msg.sender && !deposit.closed && part <= deposit.amount, "not open");
        (bool ok, ) = msg.sender.call{value: part}("");
        require(ok);
        deposit.amount -= part;
    }

    function divideAfterChange(uint256 id, uint256 part) external payable {
        giveChange();
        Deposit storage deposit = deposits[id];
        require(deposit.holder == msg.sender && !deposit.closed, "not open");
        deposit.amount -= part;
        deposits[++count] = Deposit(msg.sender, part, false);
    }

    function giveChange() private {
        (bool ok, ) = msg.sender.call{value: msg.value - FEE}("");
        require(ok);
    }
}
