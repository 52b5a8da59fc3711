// SPDX-License-Identifier: MIT
pragma solidity ^0.8.13;

interface IToken {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

interface IShareLedger {
    function issued() external view returns (uint256);
    function credit(address to, uint256 principal, uint256 shares) external;
}

interface ITicket {
    function safeMint(address to) external;
}

interface ITrader {
    function onTrade(uint256 amount, bytes calldata data) external;
}

contract TicketedFund {
    IToken public immutable asset;
    IShareLedger public immutable ledger;
    ITicket public immutable ticket;

    constructor(IToken token, IShareLedger shares, ITicket tickets) {
        asset = token;
        ledger = shares;
        ticket = tickets;
    }

    function subscribe(uint256 amount) external { // want reentrancy
        ledger.credit(msg.sender, amount, amount * ledger.issued() / asset.balanceOf(address(this)));
        ticket.safeMint(msg.sender);
        asset.transferFrom(msg.sender, address(this), amount);
    }
}

contract PrepaidTicketedFund {
    IToken public immutable asset;
    IShareLedger public immutable ledger;
    ITicket public immutable ticket;

    constructor(IToken token, IShareLedger shares, ITicket tickets) {
        asset = token;
        ledger = shares;
        ticket = tickets;
    }

    function subscribe(uint256 amount) external {
        uint256 shares = amount * ledger.issued() / asset.balanceOf(address(this));
        asset.transferFrom(msg.sender, address(this), amount);
        ledger.credit(msg.sender, amount, shares);
        ticket.safeMint(msg.sender);
    }
}

contract CallbackPool {
    IToken public immutable left;
    IToken public immutable right;

    constructor(IToken a, IToken b) {
        left = a;
        right = b;
    }

    function costOf(uint256 wanted) public view returns (uint256) {
        return left.balanceOf(address(this)) * wanted / (right.balanceOf(address(this)) - wanted);
    }

    function buy(uint256 wanted, bytes calldata data) external { // want reentrancy
        uint256 cost = costOf(wanted);
        right.transfer(msg.sender, wanted);
        ITrader(msg.sender).onTrade(cost, data);
        left.transferFrom(msg.sender, address(this), cost);
    }
}
