// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import {IERC4626} from "@openzeppelin/contracts/interfaces/IERC4626.sol";
import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {Initializable} from "@openzeppelin/contracts/proxy/utils/Initializable.sol";

interface IMintable {
    function mint(address to, uint256 amount) external;
}

contract GaugeWithFixedRewards is Ownable {
    address[] rewards;
    mapping(address => mapping(uint256 => uint256)) owed;

    constructor(address[] memory tokens) { rewards = tokens; }

    function accrue(address user, uint256 i, uint256 amount) external onlyOwner { owed[user][i] += amount; }

    function claim() external {
        for (uint256 i; i < rewards.length; ++i) {
            uint256 amount = owed[msg.sender][i];
            owed[msg.sender][i] = 0;
            IERC20(rewards[i]).transfer(msg.sender, amount); // want unchecked-call note
        }
    }
}

contract GaugeWithGrowingRewards is Ownable {
    address[] rewards;
    mapping(address => mapping(uint256 => uint256)) owed;

    constructor(address[] memory tokens) { rewards = tokens; }

    function addReward(address token) external onlyOwner { rewards.push(token); }

    function accrue(address user, uint256 i, uint256 amount) external onlyOwner { owed[user][i] += amount; }

    function claim() external {
        for (uint256 i; i < rewards.length; ++i) {
            uint256 amount = owed[msg.sender][i];
            owed[msg.sender][i] = 0;
            IERC20(rewards[i]).transfer(msg.sender, amount); // want unchecked-call
        }
    }
}

contract Basket is Initializable {
    struct Part { address token; uint96 unit; }

    Part[] parts;
    mapping(address => bool) accepted;
    mapping(address => uint256) units;

    function initialize(address[] calldata tokens, uint96[] calldata weights) external initializer {
        for (uint256 i; i < tokens.length; ++i) {
            parts.push(Part(tokens[i], weights[i]));
            accepted[tokens[i]] = true;
        }
    }

    function join(address token, uint256 amount) external {
        require(accepted[token]);
        IERC20(token).transferFrom(msg.sender, address(this), amount); // want unchecked-call note
        units[msg.sender] += amount;
    }

    function redeem(uint256 amount) external {
        units[msg.sender] -= amount;
        for (uint256 i; i < parts.length; ++i) {
            IERC20(parts[i].token).transfer(msg.sender, amount * parts[i].unit / 1e18); // want unchecked-call note
        }
    }
}

contract OpenBasket is Ownable {
    mapping(address => bool) accepted;
    mapping(address => uint256) units;

    function accept(address token) external onlyOwner { accepted[token] = true; }

    function join(address token, uint256 amount) external {
        require(accepted[token]);
        IERC20(token).transferFrom(msg.sender, address(this), amount); // want unchecked-call
        units[msg.sender] += amount;
    }
}

library Orders {
    struct Order { address owner; address sold; uint256 left; }

    function cancel(Order storage order) internal returns (address sold, uint256 left) {
        require(order.owner == msg.sender);
        (sold, left) = (order.sold, order.left);
        order.left = 0;
    }
}

contract BookOfOnePair {
    address immutable base;
    address immutable quote;
    Orders.Order[] orders;

    constructor(address a, address b) { (base, quote) = (a, b); }

    function place(bool sells, uint256 amount) external {
        address sold = sells ? base : quote;
        require(IERC20(sold).transferFrom(msg.sender, address(this), amount));
        orders.push(Orders.Order(msg.sender, sold, amount));
    }

    function cancel(uint256 id) external {
        (address sold, uint256 left) = Orders.cancel(orders[id]);
        IERC20(sold).transfer(msg.sender, left); // want unchecked-call note
    }
}

contract BookOfAnyToken {
    Orders.Order[] orders;

    function place(address sold, uint256 amount) external {
        require(IERC20(sold).transferFrom(msg.sender, address(this), amount));
        orders.push(Orders.Order(msg.sender, sold, amount));
    }

    function cancel(uint256 id) external {
        (address sold, uint256 left) = Orders.cancel(orders[id]);
        IERC20(sold).transfer(msg.sender, left); // want unchecked-call
    }
}

contract Coin is ERC20 {
    constructor() ERC20("Coin", "COIN") { _mint(msg.sender, 1e27); }
}

contract Launchpad {
    mapping(uint256 => address) public coinOf;
    mapping(address => bool) launched;
    mapping(address => uint256) raised;
    uint256 count;

    function launch() external {
        address coin = address(new Coin());
        coinOf[count++] = coin;
        launched[coin] = true;
    }

    function buy(uint256 id) external payable {
        raised[coinOf[id]] += msg.value;
        IERC20(coinOf[id]).transfer(msg.sender, msg.value * 1000); // want unchecked-call note
    }

    function sell(address coin, uint256 amount) external {
        require(launched[coin]);
        IERC20(coin).transferFrom(msg.sender, address(this), amount); // want unchecked-call note
        raised[coin] -= amount / 1000;
        payable(msg.sender).transfer(amount / 1000);
    }
}

contract CoinLocker {
    Launchpad launchpad;
    mapping(uint256 => mapping(address => uint256)) locked;

    function lock(uint256 id, uint256 amount) external {
        IERC20(launchpad.coinOf(id)).transferFrom(msg.sender, address(this), amount); // want unchecked-call note
        locked[id][msg.sender] += amount;
    }
}

contract Tranches is Ownable {
    struct Tranche { address asset; address share; IERC4626 vault; }

    mapping(uint256 => Tranche) tranches;
    mapping(uint256 => mapping(address => uint256)) queued;

    function add(uint256 id, Tranche calldata tranche) external onlyOwner { tranches[id] = tranche; }

    function deposit(uint256 id, uint256 amount) external {
        IERC20(tranches[id].asset).transferFrom(msg.sender, address(this), amount); // want unchecked-call
        IMintable(tranches[id].share).mint(msg.sender, amount);
    }

    function requestRedeem(uint256 id, uint256 amount) external {
        IERC20(tranches[id].share).transferFrom(msg.sender, address(this), amount); // want unchecked-call note
        queued[id][msg.sender] += amount;
    }

    function cancelRedeem(uint256 id, uint256 amount) external {
        queued[id][msg.sender] -= amount;
        IERC20(tranches[id].share).transfer(msg.sender, amount); // want unchecked-call note
    }

    function takeVaultShares(uint256 id, uint256 amount) external {
        queued[id][msg.sender] -= amount;
        IERC20(address(tranches[id].vault)).transfer(msg.sender, amount); // want unchecked-call note
    }
}
