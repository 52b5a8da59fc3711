// SPDX-License-Identifier: MIT
pragma solidity ^0.8.10;

interface IRiskController {
    function mayBorrow(address market, address account, uint256 amount) external returns (uint256);
    function mayRedeem(address market, address account, uint256 amount) external returns (uint256);
}

interface IToken {
    function transfer(address to, uint256 amount) external returns (bool);
}

abstract contract MarketBooks {
    struct Loan {
        uint256 principal;
        uint256 index;
    }

    IRiskController public controller;
    mapping(address => Loan) internal loans;
    mapping(address => uint256) internal supplied;
    uint256 public index = 1e18;
    bool private entered;

    modifier alone() {
        require(!entered, "entered");
        entered = true;
        _;
        entered = false;
    }

    function owedBy(address account) public view returns (uint256) {
        Loan storage loan = loans[account];
        return loan.principal == 0 ? 0 : loan.principal * index / loan.index;
    }

    function positionOf(address account) external view returns (uint256, uint256) {
        return (supplied[account], owedBy(account));
    }
}

contract EtherMarket is MarketBooks {
    constructor(IRiskController risk) {
        controller = risk;
    }

    function supply() external payable alone {
        supplied[msg.sender] += msg.value;
    }

    function borrow(uint256 amount) external alone { // want reentrancy
        require(controller.mayBorrow(address(this), msg.sender, amount) == 0, "refused");
        uint256 owed = owedBy(msg.sender) + amount;
        (bool sent, ) = msg.sender.call{value: amount}("");
        require(sent, "not sent");
        loans[msg.sender].principal = owed;
        loans[msg.sender].index = index;
    }

    function redeem(uint256 amount) external alone { // want reentrancy
        uint256 refusal = controller.mayRedeem(address(this), msg.sender, amount);
        if (refusal != 0) revert("refused");
        (bool sent, ) = msg.sender.call{value: amount}("");
        require(sent, "not sent");
        supplied[msg.sender] -= amount;
    }
}

contract OrderlyEtherMarket is MarketBooks {
    uint256 public loansMade;

    constructor(IRiskController risk) {
        controller = risk;
    }

    function borrow(uint256 amount) external alone {
        require(controller.mayBorrow(address(this), msg.sender, amount) == 0, "refused");
        loans[msg.sender] = Loan(owedBy(msg.sender) + amount, index);
        (bool sent, ) = msg.sender.call{value: amount}("");
        require(sent, "not sent");
        loansMade++;
    }
}

contract TokenMarket is MarketBooks {
    IToken public immutable underlying;

    constructor(IRiskController risk, IToken token) {
        controller = risk;
        underlying = token;
    }

    function borrow(uint256 amount) external alone { // want reentrancy note
        require(controller.mayBorrow(address(this), msg.sender, amount) == 0, "refused");
        uint256 owed = owedBy(msg.sender) + amount;
        underlying.transfer(msg.sender, amount);
        loans[msg.sender].principal = owed;
        loans[msg.sender].index = index;
    }

    function redeem(uint256 amount) external alone { // want reentrancy note
        require(controller.mayRedeem(address(this), msg.sender, amount) == 0, "refused");
        underlying.transfer(msg.sender, amount);
        supplied[msg.sender] -= amount;
    }
}

contract LoneEtherMarket is MarketBooks {
    function supply() external payable alone {
        supplied[msg.sender] += msg.value;
    }

    function borrow(uint256 amount) external alone {
        uint256 owed = owedBy(msg.sender) + amount;
        require(owed * 2 <= supplied[msg.sender], "too much");
        (bool sent, ) = msg.sender.call{value: amount}("");
        require(sent, "not sent");
        loans[msg.sender] = Loan(owed, index);
    }
}
