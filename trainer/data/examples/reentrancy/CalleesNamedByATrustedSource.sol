// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

import {Market} from "../missing/Market.sol";

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IListed {
    function underlying() external view returns (IERC20);
    function release(uint256 amount) external;
}

contract Silo {}

contract RebatesOnRepayment {
    address private immutable admin = msg.sender;
    IERC20 private reward;
    IERC20 private wrapped;
    IListed private etherMarket;
    mapping(IListed => bool) public listed;
    mapping(address => uint256) public rebate;

    function list(IListed market) external {
        require(msg.sender == admin);
        listed[market] = true;
    }

    function earn() external payable {
        rebate[msg.sender] += msg.value;
    }

    function _assetOf(IListed market) private view returns (IERC20) {
        return market == etherMarket ? wrapped : market.underlying();
    }

    function repayListed(IListed market, uint256 amount) external {
        require(listed[market]);
        uint256 due = rebate[msg.sender];
        _assetOf(market).transferFrom(msg.sender, address(this), amount); // want reentrancy note
        rebate[msg.sender] = 0;
        payable(msg.sender).transfer(due);
    }

    function repayAny(IListed market, uint256 amount) external {
        uint256 due = rebate[msg.sender];
        _assetOf(market).transferFrom(msg.sender, address(this), amount); // want reentrancy
        rebate[msg.sender] = 0;
        payable(msg.sender).transfer(due);
    }
}

contract SilosOfItsOwnMaking {
    IERC20 private coin;
    mapping(address => bool) public isSilo;
    mapping(address => uint256) public owed;

    function build() external {
        isSilo[address(new Silo())] = true;
    }

    function fund() external payable {
        owed[msg.sender] += msg.value;
    }

    function leave(address silo) external {
        require(isSilo[silo]);
        uint256 amount = owed[msg.sender];
        IListed(silo).release(amount); // want reentrancy note
        owed[msg.sender] = 0;
        coin.transfer(msg.sender, amount);
    }
}

contract IndexOfCallingMarkets {
    mapping(address => uint256) public updatedAt;
    mapping(address => uint256) public accrued;

    function _growth(Market market) private view returns (uint256) {
        return market.totalShares() * (block.timestamp - updatedAt[address(market)]);
    }

    function accrue(address account) external {
        uint256 growth = _growth(Market(msg.sender));
        updatedAt[msg.sender] = block.timestamp;
        accrued[account] += growth;
    }
}
