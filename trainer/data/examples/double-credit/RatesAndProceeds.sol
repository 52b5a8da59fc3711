// SPDX-License-Identifier: MIT
// Payouts whose record is only a rate, or whose amount a second call would not find, beside claims that can be repeated.
pragma solidity ^0.8.24;

import {Orders} from "./Orders.sol";

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function balanceOf(address who) external view returns (uint256);
}

interface IGauge {
    function harvest() external returns (uint256);
    function owed(address who) external view returns (uint256);
    function roll() external;
    function volume() external view returns (uint256);
}

contract Keepers {
    address public immutable admin = msg.sender;
    IERC20 public token;
    IGauge public gauge;
    mapping(address => uint256) public cut;
    mapping(address => uint256) public grant;
    mapping(address => uint256) public stake;

    function set(address who, uint256 newCut, uint256 newGrant) external {
        require(msg.sender == admin);
        cut[who] = newCut;
        grant[who] = newGrant;
    }

    function join() external payable { stake[msg.sender] += msg.value; }

    function harvest() external {
        uint256 got = gauge.harvest();
        token.transfer(msg.sender, got * cut[msg.sender] / 10_000);
    }

    function harvestByStake() external { token.transfer(msg.sender, gauge.harvest() * stake[msg.sender] / 1e18); }

    function harvestFor(address keeper) external { token.transfer(keeper, gauge.harvest() * cut[keeper] / 10_000); }

    function compound() external {
        gauge.roll();
        uint256 held = token.balanceOf(address(this));
        uint256 fee = held * stake[msg.sender] / 1e18;
        token.transfer(msg.sender, fee);
        token.transfer(admin, held - fee);
    }

    function work() external {
        uint256 start = gasleft();
        require(stake[msg.sender] > 0);
        gauge.roll();
        payable(msg.sender).transfer((start - gasleft()) * tx.gasprice);
    }

    function sweep(IERC20 stray) external {
        require(stake[msg.sender] > 0);
        stray.transfer(msg.sender, stray.balanceOf(address(this)));
    }

    function collect() external {
        uint256 due = gauge.owed(msg.sender);
        gauge.roll();
        token.transfer(msg.sender, due);
    }

    function collectGrant() external {
        token.transfer(msg.sender, grant[msg.sender]); // want double-credit
    }

    function collectShareOfFunds() external {
        token.transfer(msg.sender, token.balanceOf(address(this)) * stake[msg.sender] / 1e18); // want double-credit
    }

    function collectByVolume() external {
        token.transfer(msg.sender, gauge.volume() * stake[msg.sender] / 1e18); // want double-credit
    }
}

abstract contract Commissions {
    address public immutable admin = msg.sender;
    IERC20 public token;
    mapping(address => uint256) public commission;

    function setCommission(address partner, uint256 bps) external {
        require(msg.sender == admin);
        commission[partner] = bps;
    }

    function _payPartner(address partner, uint256 price) internal { token.transfer(partner, price * commission[partner] / 10_000); }

    // The buyer has sent the price beforehand, and the rest goes to the seller.
    function settle(address partner, uint256 price) external {
        uint256 fee = price * commission[partner] / 10_000;
        token.transfer(partner, fee);
        token.transfer(admin, price - fee);
    }

    function splitTakings(address partner) external {
        uint256 fee = token.balanceOf(address(this)) * commission[partner] / 10_000;
        token.transfer(partner, fee);
        token.transfer(admin, token.balanceOf(address(this)));
    }
}

contract Instalments {
    struct Order {
        address maker;
        uint256 amount;
    }
    IERC20 public token;
    uint256 public head;
    uint256 public stage;
    mapping(uint256 => Order) public orders;
    mapping(address => uint256) public next;
    mapping(address => uint256) public bid;
    mapping(address => mapping(uint256 => uint256)) public instalment;

    function place(uint256 id) external payable {
        orders[id] = Order(msg.sender, msg.value);
        instalment[msg.sender][id] = msg.value;
        bid[msg.sender] = msg.value;
    }

    function takeNext() external { token.transfer(msg.sender, instalment[msg.sender][next[msg.sender]++]); }

    function takeCurrent() external {
        token.transfer(msg.sender, instalment[msg.sender][next[msg.sender]]); // want double-credit
    }

    function cancel(uint256 id) external {
        Order memory order = orders[id];
        Orders.close(id);
        token.transfer(order.maker, order.amount);
    }

    function serve(uint256 id) external {
        require(id == head);
        head++;
        token.transfer(orders[id].maker, orders[id].amount);
    }

    function buyOut() external {
        require(stage == 0 && bid[msg.sender] > 0);
        stage = 1;
        token.transfer(msg.sender, bid[msg.sender]);
    }
}
