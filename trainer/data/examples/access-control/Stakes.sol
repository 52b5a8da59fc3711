pragma solidity ^0.8.20;

interface IToken {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address who) external view returns (uint256);
    function mint(address to, uint256 amount) external;
    function burn(address from, uint256 amount) external;
}
interface IFeed { function price() external view returns (uint256); }

contract Farm {
    struct Stake { uint256 amount; uint256 unlockAt; uint256 reward; }
    address owner = msg.sender;
    address treasury;
    IToken token;
    IToken prize;
    uint256 total;
    mapping(address => Stake) stakes;

    function deposit(address to, uint256 amount) external {
        token.transferFrom(msg.sender, address(this), amount);
        stakes[to].amount += amount;
        total += amount;
    }
    function withdraw(uint256 amount) external {
        require(block.timestamp > stakes[msg.sender].unlockAt);
        stakes[msg.sender].amount -= amount;
        total -= amount;
        token.transfer(msg.sender, amount);
    }
    function claimFor(address who) external { uint256 due = stakes[who].reward; stakes[who].reward = 0; prize.transfer(who, due); }
    function skim(address to) external { token.transfer(to, token.balanceOf(address(this)) - total); }
    function forward(IToken stray) external { require(stray != token); stray.transfer(treasury, stray.balanceOf(address(this))); }
    function rescue(IToken stray, uint256 amount) external { require(msg.sender == owner); stray.transfer(owner, amount); }

    function record(address who, uint256 amount) external { stakes[who].amount += amount; total += amount; } // want access-control
    function award(address who, uint256 amount) external { stakes[who].reward += amount; } // want access-control
    function lock(address who, uint256 until) external { stakes[who].unlockAt = until; } // want access-control
    function withdrawFor(address who, uint256 amount) external { // want access-control
        stakes[who].amount -= amount;
        token.transfer(msg.sender, amount);
    }
    function claimTo(address who, address to) external { // want access-control
        uint256 due = stakes[who].reward;
        stakes[who].reward = 0;
        prize.transfer(to, due);
    }
    function take(IToken any, address to, uint256 amount) external { any.transfer(to, amount); } // want access-control
    function emergency() external { token.transfer(msg.sender, token.balanceOf(address(this))); } // want access-control
    function payPrize(address to, uint256 amount) external { prize.transfer(to, amount); } // want access-control
    function mintPrize(address to, uint256 amount) external { prize.mint(to, amount); } // want access-control
    function burnPrize(address from, uint256 amount) external { prize.burn(from, amount); } // want access-control
    function exchange(uint256 amount) external { prize.burn(msg.sender, amount); token.transfer(msg.sender, amount); }
}

contract Loans {
    struct Loan { address borrower; uint256 collateral; uint256 debt; }
    IToken coin;
    IFeed feed;
    uint256 count;
    mapping(uint256 => Loan) loans;

    function open(uint256 debt) external payable {
        require(msg.value * feed.price() > debt * 2);
        loans[++count] = Loan(msg.sender, msg.value, debt);
        coin.mint(msg.sender, debt);
    }
    function repay(uint256 id, uint256 amount) external { coin.burn(msg.sender, amount); loans[id].debt -= amount; }
    function liquidate(uint256 id) external {
        Loan memory loan = loans[id];
        require(loan.collateral * feed.price() < loan.debt);
        loans[id].collateral = 0;
        coin.burn(msg.sender, loan.debt);
        payable(msg.sender).transfer(loan.collateral);
    }
    function free(uint256 id, uint256 amount) external {
        require(loans[id].borrower == msg.sender);
        loans[id].collateral -= amount;
        payable(msg.sender).transfer(amount);
    }
    function freeAny(uint256 id, uint256 amount) external { // want access-control
        loans[id].collateral -= amount;
        payable(msg.sender).transfer(amount);
    }
    function freeOther(uint256 mine, uint256 id, uint256 amount) external { // want access-control
        require(loans[mine].borrower == msg.sender);
        loans[id].collateral -= amount;
        payable(msg.sender).transfer(amount);
    }
    function sweep() external { payable(msg.sender).transfer(address(this).balance); } // want access-control
    function send(address to, uint256 amount) external { (bool ok,) = to.call{value: amount}(""); require(ok); } // want access-control
}

contract Router {
    function sweep(IToken token, address to) external payable { token.transfer(to, token.balanceOf(address(this))); }
    function refund() external payable { payable(msg.sender).transfer(address(this).balance); }
    function pay(IToken token, address to, uint256 amount) external { token.transferFrom(msg.sender, to, amount); }
}
