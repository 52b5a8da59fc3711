// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

interface IQuote {
    function rate() external view returns (uint256);
}

contract Grants {
    struct Grant { address holder; uint256 total; uint256 start; uint256 taken; }

    address owner = msg.sender;
    IERC20 token;
    uint256 reserved;
    mapping(uint256 => Grant) grants;

    function grant(uint256 id, address holder, uint256 total) external {
        require(msg.sender == owner);
        grants[id] = Grant(holder, total, block.timestamp, 0);
        reserved += total;
    }

    function due(Grant memory held) private view returns (uint256) {
        return held.total * (block.timestamp - held.start) / 365 days - held.taken;
    }

    function takeFromCopy(uint256 id) external {
        Grant memory held = grants[id];
        require(held.holder == msg.sender);
        uint256 amount = due(held);
        held.taken += amount;
        require(token.transfer(held.holder, amount)); // want double-credit
    }

    function takeSomeFromCopy(uint256 id, address to, uint256 amount) external {
        Grant memory held = grants[id];
        require(held.holder == msg.sender && amount <= due(held));
        held.taken += amount;
        reserved -= amount;
        require(token.transfer(to, amount)); // want double-credit
    }

    function take(uint256 id) external {
        require(grants[id].holder == msg.sender);
        uint256 amount = due(grants[id]);
        grants[id].taken += amount;
        require(token.transfer(msg.sender, amount));
    }
}

contract Shares {
    IERC20 token;
    IQuote quote;
    uint256 supply;
    uint256 index;
    uint256 indexedAt;
    mapping(address => uint256) shares;
    mapping(address => uint256) indexOf;
    mapping(address => uint256) earned;
    mapping(address => uint256) leftAt;

    modifier accrue(address account) {
        index += (block.timestamp - indexedAt) * 1e18 / supply;
        indexedAt = block.timestamp;
        earned[account] = earnings(account);
        indexOf[account] = index;
        _;
    }

    function earnings(address account) public view returns (uint256) {
        return shares[account] * (index - indexOf[account]) / 1e18 + earned[account];
    }

    function join(uint256 amount) external accrue(msg.sender) {
        require(token.transferFrom(msg.sender, address(this), amount));
        shares[msg.sender] += amount;
        supply += amount;
    }

    function collectAndKeep(address account) external accrue(account) {
        uint256 amount = earnings(account);
        if (amount > 0) require(token.transfer(account, amount)); // want double-credit
    }

    function collect(address account) external accrue(account) {
        uint256 amount = earnings(account);
        earned[account] = 0;
        if (amount > 0) require(token.transfer(account, amount));
    }

    function leaveAtQuote() external {
        require(shares[msg.sender] > 0);
        supply -= shares[msg.sender];
        leftAt[msg.sender] = block.timestamp;
        require(token.transfer(msg.sender, shares[msg.sender] * quote.rate() / supply)); // want double-credit
    }

    function leaveWithPart(uint256 amount) external {
        require(amount <= shares[msg.sender]);
        uint256 worth = token.balanceOf(address(this)) * amount / supply;
        supply -= amount;
        require(token.transfer(msg.sender, worth)); // want double-credit
    }
}
