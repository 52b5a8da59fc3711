// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface ICoin {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract ReferralSavings {
    struct Saver { uint256 stake; uint256 since; uint256 bonus; bool welcomed; }
    ICoin coin;
    mapping(address => Saver) savers;

    function save(uint256 amount, address referrer) external {
        require(savers[msg.sender].stake == 0);
        coin.transferFrom(msg.sender, address(this), amount);
        savers[msg.sender].stake = amount;
        savers[msg.sender].since = block.timestamp;
        savers[referrer].bonus += amount / 20;
    }

    function interest(Saver storage saver) private view returns (uint256) {
        return saver.stake * (block.timestamp - saver.since) / 365 days;
    }

    function pay(uint256 due) private {
        require(due > 0);
        uint256 held = coin.balanceOf(address(this));
        if (held < due) due = held;
        coin.transfer(msg.sender, due - due / 20);
    }

    function collect() external {
        Saver storage saver = savers[msg.sender];
        uint256 due = interest(saver) + saver.bonus;
        saver.since = block.timestamp;
        saver.bonus = 0;
        pay(due);
    }

    function collectAndKeepBonus() external { // want double-credit
        Saver storage saver = savers[msg.sender];
        uint256 due = interest(saver) + saver.bonus;
        saver.since = block.timestamp;
        pay(due);
    }

    function collectAndKeepTime() external { // want double-credit
        Saver storage saver = savers[msg.sender];
        uint256 due = interest(saver);
        if (saver.bonus > 0) {
            due += saver.bonus;
            saver.bonus = 0;
        }
        pay(due);
    }

    function collectWithWelcome() external {
        Saver storage saver = savers[msg.sender];
        uint256 due = interest(saver);
        if (!saver.welcomed) {
            due += saver.stake / 100;
            saver.welcomed = true;
        }
        saver.since = block.timestamp;
        pay(due);
    }

    function close() external {
        Saver storage saver = savers[msg.sender];
        uint256 stake = saver.stake;
        require(stake > 0);
        saver.stake = 0;
        pay(stake + saver.bonus);
    }
}
