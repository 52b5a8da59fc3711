// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IBank {
    function payReward(address to, uint256 amount) external;
}

interface ILedger {
    function earned(address account) external view returns (uint256);
    function settle(address account) external;
    function report(address account, uint256 stake) external;
}

contract Purse {
    IERC20 token;
    address mine = msg.sender;

    function give(uint256 amount, address to) external {
        require(msg.sender == mine);
        require(token.transfer(to, amount));
    }
}

contract Mine {
    struct Miner { uint256 power; uint256 since; }

    IERC20 token;
    Purse purse = new Purse();
    IBank bank;
    ILedger ledger;
    mapping(address => Miner) miners;
    mapping(address => uint256) collectedAt;

    function join(uint256 amount) external {
        require(token.transferFrom(msg.sender, address(this), amount));
        miners[msg.sender] = Miner(amount, block.timestamp);
    }

    function mined(address account) public view returns (uint256) {
        return miners[account].power * (block.timestamp - miners[account].since) / 100 days;
    }

    function collectFromPurse() external {
        purse.give(mined(msg.sender), msg.sender); // want double-credit
        collectedAt[msg.sender] = block.timestamp;
    }

    function collectFromBank() external {
        bank.payReward(msg.sender, mined(msg.sender)); // want double-credit
    }

    function collect() external {
        purse.give(mined(msg.sender), msg.sender);
        miners[msg.sender].since = block.timestamp;
    }

    function report() external {
        ledger.report(msg.sender, miners[msg.sender].power);
    }

    function collectEarned() external {
        require(token.transfer(msg.sender, ledger.earned(msg.sender))); // want double-credit
    }

    function collectAndSettle() external {
        require(token.transfer(msg.sender, ledger.earned(msg.sender)));
        ledger.settle(msg.sender);
    }
}

contract Tickets {
    address draw = msg.sender;
    mapping(uint256 => address) public ownerOf;
    mapping(uint256 => bool) public cashed;

    function cash(uint256[] calldata ids) external {
        require(msg.sender == draw);
        for (uint256 i; i < ids.length; i++) cashed[ids[i]] = true;
    }

    function cashOnce(uint256[] calldata ids) external {
        require(msg.sender == draw);
        for (uint256 i; i < ids.length; i++) {
            require(!cashed[ids[i]]);
            cashed[ids[i]] = true;
        }
    }
}

contract Draw {
    IERC20 token;
    Tickets tickets = new Tickets();
    uint256 prize;

    function total(uint256[] calldata ids) private view returns (uint256 sum) {
        for (uint256 i; i < ids.length; i++) {
            require(tickets.ownerOf(ids[i]) == msg.sender && !tickets.cashed(ids[i]));
            sum += prize;
        }
    }

    function cash(uint256[] calldata ids) external {
        uint256 sum = total(ids);
        tickets.cash(ids);
        require(token.transfer(msg.sender, sum)); // want double-credit
    }

    function cashOnce(uint256[] calldata ids) external {
        uint256 sum = total(ids);
        tickets.cashOnce(ids);
        require(token.transfer(msg.sender, sum));
    }
}
