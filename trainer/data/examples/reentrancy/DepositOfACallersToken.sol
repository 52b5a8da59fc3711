// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract SharedBooks {
    IERC20 public want;
    mapping(address => uint256) public credit;

    function depositFor(IERC20 token, uint256 amount, address user) external {
        uint256 held = want.balanceOf(address(this));
        token.transferFrom(msg.sender, address(this), amount); // want reentrancy
        credit[user] += want.balanceOf(address(this)) - held;
    }

    function withdraw(uint256 amount) external {
        credit[msg.sender] -= amount;
        want.transfer(msg.sender, amount);
    }
}

contract BooksForEachToken {
    mapping(IERC20 => mapping(address => uint256)) public credit;

    function deposit(IERC20 token, uint256 amount) external {
        token.transferFrom(msg.sender, address(this), amount);
        credit[token][msg.sender] += amount;
    }

    function withdraw(IERC20 token, uint256 amount) external {
        require(credit[token][msg.sender] >= amount);
        token.transfer(msg.sender, amount);
        credit[token][msg.sender] -= amount;
    }
}

contract OrdersOfTwoTokens {
    struct Order {
        address maker;
        IERC20 sold;
        IERC20 bought;
        uint256 amount;
        uint256 price;
    }

    Order[] public orders;

    function make(IERC20 sold, IERC20 bought, uint256 amount, uint256 price) external {
        sold.transferFrom(msg.sender, address(this), amount);
        orders.push(Order(msg.sender, sold, bought, amount, price));
    }

    function fill(uint256 id) external {
        Order memory order = orders[id];
        require(order.amount > 0);
        order.bought.transferFrom(msg.sender, order.maker, order.price); // want reentrancy
        delete orders[id];
        order.sold.transfer(msg.sender, order.amount);
    }
}
