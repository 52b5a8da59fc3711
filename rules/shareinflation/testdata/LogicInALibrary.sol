// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

struct Books {
    IERC20 token;
    uint256 supply;
    mapping(address => uint256) held;
}

library Deposits {
    function enter(Books storage books, address holder, uint256 amount) internal {
        uint256 assets = books.token.balanceOf(address(this));
        uint256 shares = books.supply == 0 ? amount : amount * books.supply / assets; // want share-inflation
        books.supply += shares;
        books.held[holder] += shares;
        require(books.token.transferFrom(msg.sender, address(this), amount));
    }
}

// Two entry points share one flaw, which is reported once, in the library.
contract Pool {
    Books books;

    function deposit(uint256 amount) external {
        Deposits.enter(books, msg.sender, amount);
    }

    function depositFor(address holder, uint256 amount) external {
        Deposits.enter(books, holder, amount);
    }

    function withdraw(uint256 shares) external {
        uint256 amount = shares * books.token.balanceOf(address(this)) / books.supply;
        books.supply -= shares;
        books.held[msg.sender] -= shares;
        require(books.token.transfer(msg.sender, amount));
    }
}
