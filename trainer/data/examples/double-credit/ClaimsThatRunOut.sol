// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IToken {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
    function mint(address to, uint256 amount) external;
}

interface IBorrower {
    function onLoan() external;
}

contract CreditLines {
    IToken token;
    address owner;
    mapping(address => uint256) line;

    function grant(address account, uint256 amount) external {
        require(msg.sender == owner);
        line[account] = amount;
    }

    function draw(uint256 amount) external { // want double-credit
        require(amount <= line[msg.sender]);
        token.transfer(msg.sender, amount);
    }

    function drawForOneCall(uint256 amount) external {
        require(amount <= line[msg.sender]);
        uint256 held = token.balanceOf(address(this));
        token.transfer(msg.sender, amount);
        IBorrower(msg.sender).onLoan();
        require(token.balanceOf(address(this)) >= held);
    }

    function takeSurplus() external {
        token.transfer(msg.sender, token.balanceOf(address(this)) - line[msg.sender]);
    }
}

contract Rounds {
    IToken token;
    uint256 round;
    mapping(uint256 => mapping(address => uint256)) tickets;
    mapping(address => uint256) points;

    function enter(uint256 amount) external {
        token.transferFrom(msg.sender, address(this), amount);
        tickets[round][msg.sender] += amount;
    }

    function close() external {
        token.transfer(msg.sender, tickets[round][msg.sender] / 10);
        round++;
    }

    function takeBounty() external { // want double-credit
        token.transfer(msg.sender, tickets[round][msg.sender] / 10);
    }

    function move(address to) external { // want double-credit
        points[to] += points[msg.sender];
    }

    function earn() external payable {
        points[msg.sender] += msg.value;
    }

    function redeem(uint256 amount) external {
        points[msg.sender] -= amount;
        payable(msg.sender).transfer(amount);
    }
}

contract TaxedTwice {
    address pair;
    mapping(address => uint256) public balanceOf;

    function transfer(address to, uint256 amount) external { // want double-credit
        uint256 tax = msg.sender == pair || to == pair ? amount / 20 : 0;
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount - tax;
        if (msg.sender == pair) balanceOf[pair] += tax;
        if (to == pair) balanceOf[pair] += tax;
    }
}

contract TaxedInHalves {
    address pair;
    address wallet;
    bool burning;
    bool sharing;
    mapping(address => uint256) public balanceOf;

    function transfer(address to, uint256 amount) external {
        uint256 half = amount / 40;
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount - 2 * half;
        if (burning) balanceOf[address(0)] += half;
        else balanceOf[wallet] += half;
        if (sharing) balanceOf[pair] += half;
        else balanceOf[wallet] += half;
    }
}

contract OrderedTickets {
    IToken token;
    mapping(uint256 => uint256) prize;

    function fund(uint256 id, uint256 amount) external {
        token.transferFrom(msg.sender, address(this), amount);
        prize[id] += amount;
    }

    function collect(uint256[] calldata ids) external {
        uint256 total;
        uint256 previous;
        for (uint256 i; i < ids.length; i++) {
            require(ids[i] > previous);
            previous = ids[i];
            total += prize[ids[i]];
        }
        for (uint256 i; i < ids.length; i++) prize[ids[i]] = 0;
        token.transfer(msg.sender, total);
    }
}

contract Basket {
    address constant ETHER = address(0xee);
    uint256 price;
    mapping(address => bool) added;
    mapping(address => uint256) credit;

    function add(address[] calldata assets, uint256[] calldata amounts) external payable {
        for (uint256 i; i < assets.length; i++) {
            require(!added[assets[i]]);
            added[assets[i]] = true;
            if (assets[i] == ETHER) require(msg.value == amounts[i]);
            credit[msg.sender] += amounts[i];
        }
    }

    function addAny(address[] calldata assets, uint256[] calldata amounts) external payable { // want double-credit
        for (uint256 i; i < assets.length; i++) {
            if (assets[i] == ETHER) require(msg.value == amounts[i]);
            credit[msg.sender] += amounts[i];
        }
    }

    function buy(uint256 count) external payable {
        for (uint256 i; i < count; i++) {
            require(msg.value >= price * count);
            credit[msg.sender] += price;
        }
    }

    function withdraw(uint256 amount) external {
        credit[msg.sender] -= amount;
        payable(msg.sender).transfer(amount);
    }
}
