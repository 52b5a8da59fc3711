// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface ICollectible {
    function mint(address to) external;
    function safeMint(address to) external;
}

contract WagePot {
    address private immutable payroll = msg.sender;

    function payOut(address to, uint256 amount) external {
        require(msg.sender == payroll);
        (bool ok, ) = to.call{value: amount}("");
        require(ok);
    }
}

contract Payroll {
    address private immutable admin = msg.sender;
    WagePot private pot;
    mapping(address => bool) public hired;
    mapping(address => uint256) public seenAt;

    function hire(address worker) external {
        require(msg.sender == admin);
        hired[worker] = true;
        seenAt[worker] = block.timestamp;
    }

    function clockIn() external {
        require(hired[msg.sender]);
        uint256 since = seenAt[msg.sender];
        if (since + 1 hours >= block.timestamp) {
            pot.payOut(msg.sender, (block.timestamp - since) * 1 gwei); // want reentrancy
        }
        seenAt[msg.sender] = block.timestamp;
    }

    function clockInFirst() external {
        require(hired[msg.sender]);
        uint256 since = seenAt[msg.sender];
        seenAt[msg.sender] = block.timestamp;
        if (since + 1 hours >= block.timestamp) {
            pot.payOut(msg.sender, (block.timestamp - since) * 1 gwei);
        }
    }
}

contract SaleToAGuestList {
    address private immutable admin = msg.sender;
    ICollectible private collectible;
    uint256 public sold;
    mapping(address => bool) public invited;
    mapping(address => uint256) public bought;

    function invite(address guest) external {
        require(msg.sender == admin);
        invited[guest] = true;
    }

    function buy() external payable {
        require(invited[msg.sender] && msg.value == 1 ether && sold < 500);
        collectible.safeMint(msg.sender); // want reentrancy
        sold += 1;
    }

    function buyUpToTwo() external payable {
        require(invited[msg.sender] && msg.value == 1 ether && bought[msg.sender] < 2);
        collectible.mint(msg.sender); // want reentrancy
        bought[msg.sender] += 1;
    }

    function buyCounted() external payable {
        require(invited[msg.sender] && msg.value == 1 ether && sold < 500);
        sold += 1;
        collectible.safeMint(msg.sender);
    }
}

contract RedemptionsSettledByAKeeper {
    struct Redemption {
        address user;
        uint256 amount;
        bool closed;
    }

    address private immutable keeper = msg.sender;
    Redemption[] public redemptions;

    function ask() external payable {
        redemptions.push(Redemption(msg.sender, msg.value, false));
    }

    function takeBack(uint256 id) external {
        Redemption storage redemption = redemptions[id];
        require(redemption.user == msg.sender && !redemption.closed);
        redemption.closed = true;
        payable(msg.sender).transfer(redemption.amount);
    }

    function settle(uint256 id) external {
        Redemption storage redemption = redemptions[id];
        require(msg.sender == keeper && !redemption.closed);
        (bool ok, ) = redemption.user.call{value: redemption.amount}(""); // want reentrancy
        require(ok);
        redemption.closed = true;
    }

    function settleAndRemove(uint256 id) external {
        Redemption memory redemption = redemptions[id];
        require(msg.sender == keeper && !redemption.closed);
        (bool ok, ) = redemption.user.call{value: redemption.amount}(""); // want reentrancy
        require(ok);
        delete redemptions[id];
    }
}
